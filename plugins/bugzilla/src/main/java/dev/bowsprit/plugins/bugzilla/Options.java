package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.plugins.bugzilla.tracker.State;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One entry of the {@link Cascade}, as written. What it leaves out is inherited. */
record Options(
        Optional<Boolean> excludeDefaults,
        Optional<Boolean> validateByDefault,
        Optional<Boolean> isOpen,
        Optional<String> targetRelease,
        Optional<List<State>> validStates,
        Optional<List<State>> dependentBugStates,
        Optional<List<String>> dependentBugTargetReleases,
        Optional<State> stateAfterValidation,
        Optional<Boolean> addExternalLink,
        Optional<State> stateAfterMerge,
        Optional<State> stateAfterClose,
        List<String> allowedGroups,
        Optional<Boolean> enableBackporting,
        Optional<List<String>> statuses,
        Optional<List<String>> dependentBugStatuses,
        Optional<String> dependentBugTargetRelease,
        Optional<String> statusAfterValidation,
        Optional<String> statusAfterMerge) {

    /** Folds the last five, which are older spellings, into the others. */
    Options {
        validStates = union(validStates, statuses.map(Options::states));
        dependentBugStates = union(dependentBugStates, dependentBugStatuses.map(Options::states));
        dependentBugTargetReleases = union(dependentBugTargetReleases, dependentBugTargetRelease.map(List::of));
        stateAfterValidation = stateAfterValidation.or(() -> statusAfterValidation.map(State::of));
        stateAfterMerge = stateAfterMerge.or(() -> statusAfterMerge.map(State::of));
    }

    private static List<State> states(List<String> statuses) {
        return statuses.stream().map(State::of).toList();
    }

    static <T> Optional<List<T>> union(Optional<List<T>> first, Optional<List<T>> second) {
        if (first.isEmpty() && second.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(Stream.concat(first.stream(), second.stream())
                .flatMap(List::stream)
                .distinct()
                .toList());
    }
}
