package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.api.spi.ItemWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The requests for an item's people, title, milestone and state. Without a read, each wish is taken to be a change. */
final class FieldWrites {
    private final Plan plan;
    private final Optional<Item> item;

    FieldWrites(Plan plan, Optional<Item> item) {
        this.plan = plan;
        this.item = item;
    }

    List<Write> writes() {
        return Stream.of(assignees(), reviewers(), title(), milestone(), closing())
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<Write> assignees() {
        var wishes =
                unmet(Change.Assigned.class, (read, wanted) -> read.assignees().contains(wanted.login()));
        var logins =
                wishes.stream().map(wish -> wish.change().login()).distinct().toList();
        return write(wishes, "assign " + logins, writer -> writer.assign(logins));
    }

    private Optional<Write> reviewers() {
        var wishes = unmet(
                Change.ReviewRequested.class,
                (read, wanted) -> !(read instanceof PullRequest pull)
                        || pull.requestedReviewers().contains(wanted.login()));
        var logins =
                wishes.stream().map(wish -> wish.change().login()).distinct().toList();
        return write(wishes, "request reviews of " + logins, writer -> writer.requestReviews(logins));
    }

    private Optional<Write> title() {
        return lastIfUnmet(Change.Titled.class, (read, wanted) -> read.title().equals(wanted.title()))
                .map(wish -> Write.of(
                        List.of(wish),
                        "retitle to " + wish.change().title(),
                        writer -> writer.setTitle(wish.change().title())));
    }

    private Optional<Write> milestone() {
        return lastIfUnmet(
                        Change.InMilestone.class,
                        (read, wanted) -> read.milestone().equals(Optional.of(wanted.milestone())))
                .map(wish -> Write.of(
                        List.of(wish),
                        "set milestone " + wish.change().milestone().title(),
                        writer -> writer.setMilestone(wish.change().milestone())));
    }

    private Optional<Write> closing() {
        return write(unmet(Change.Closed.class, (read, wanted) -> !read.isOpen()), "close", ItemWriter::close);
    }

    private <C extends Change> List<Plan.Wish<C>> unmet(Class<C> kind, BiPredicate<Item, C> isMet) {
        return plan.all(kind).stream().filter(wish -> isUnmet(wish, isMet)).toList();
    }

    private <C extends Change> Optional<Plan.Wish<C>> lastIfUnmet(Class<C> kind, BiPredicate<Item, C> isMet) {
        return plan.last(kind).filter(wish -> isUnmet(wish, isMet));
    }

    private <C extends Change> boolean isUnmet(Plan.Wish<C> wish, BiPredicate<Item, C> isMet) {
        return item.filter(read -> isMet.test(read, wish.change())).isEmpty();
    }

    private static Optional<Write> write(
            List<? extends Plan.Wish<?>> wishes, String description, Consumer<ItemWriter> request) {
        return wishes.isEmpty() ? Optional.empty() : Optional.of(Write.of(wishes, description, request));
    }
}
