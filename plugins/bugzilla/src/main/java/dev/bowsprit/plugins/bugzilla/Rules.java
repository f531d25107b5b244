package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.plugins.bugzilla.tracker.Bug;
import dev.bowsprit.plugins.bugzilla.tracker.State;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The options in force on one branch. One that is empty or false asks for no check and no action. */
final class Rules {
    private final List<Options> entries;

    /** Later entries win. */
    Rules(List<Options> entries) {
        this.entries = List.copyOf(entries);
    }

    boolean validatesByDefault() {
        return last(Options::validateByDefault).orElse(false);
    }

    Optional<Boolean> isOpen() {
        return last(Options::isOpen);
    }

    Optional<String> release() {
        return last(Options::targetRelease);
    }

    /** The valid states, and the one that validation itself leaves a bug in. */
    Optional<List<State>> validStates() {
        return last(Options::validStates).flatMap(states -> statesUnderReview());
    }

    /** The states that a merge or a close may move a bug out of. In any other, people have moved it on. */
    Optional<List<State>> statesUnderReview() {
        return Options.union(last(Options::validStates), afterValidation().map(List::of));
    }

    boolean isUnderReview(Bug bug) {
        return statesUnderReview()
                .map(states -> states.stream().anyMatch(state -> state.matches(bug.state())))
                .orElse(true);
    }

    Optional<List<State>> dependencyStates() {
        return last(Options::dependentBugStates);
    }

    Optional<List<String>> dependencyReleases() {
        return last(Options::dependentBugTargetReleases);
    }

    boolean checksDependencies() {
        return dependencyStates().isPresent() || dependencyReleases().isPresent();
    }

    Optional<State> afterValidation() {
        return last(Options::stateAfterValidation);
    }

    Optional<State> afterMerge() {
        return last(Options::stateAfterMerge);
    }

    Optional<State> afterClose() {
        return last(Options::stateAfterClose);
    }

    boolean links() {
        return last(Options::addExternalLink).orElse(false);
    }

    boolean clones() {
        return last(Options::enableBackporting).orElse(false);
    }

    /** The one option that accumulates. */
    List<String> allowedGroups() {
        return entries.stream()
                .flatMap(entry -> entry.allowedGroups().stream())
                .distinct()
                .toList();
    }

    /** Whether the bug may be worked on at all. */
    boolean allows(Bug bug) {
        return allowedGroups().isEmpty() || discloses(bug);
    }

    /** Whether anything about the bug but its verdict may be shown on GitHub. */
    boolean discloses(Bug bug) {
        return allowedGroups().containsAll(bug.groups());
    }

    private <T> Optional<T> last(Function<Options, Optional<T>> option) {
        return entries.stream().flatMap(entry -> option.apply(entry).stream()).reduce((earlier, later) -> later);
    }
}
