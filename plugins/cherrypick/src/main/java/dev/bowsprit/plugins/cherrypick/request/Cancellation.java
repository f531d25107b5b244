package dev.bowsprit.plugins.cherrypick.request;

import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import dev.bowsprit.plugins.cherrypick.status.BackportTable;
import dev.bowsprit.plugins.cherrypick.status.WithdrawnLinks;
import java.util.List;
import java.util.Optional;

/** One person's withdrawal of requests. It stops what has not happened yet, and closes no pull request. */
record Cancellation(Turn turn, BackportTable table, Login actor) {
    private static final int MAX_BRANCHES = 20;

    void of(List<String> branches) {
        if (branches.isEmpty() || branches.size() > MAX_BRANCHES) {
            table.add(reply(
                    "Name from 1 to %d branches to withdraw: `/cherry-pick cancel <branch>`.".formatted(MAX_BRANCHES)));
        } else {
            branches.forEach(this::withdraw);
        }
    }

    /** Withdraws what is pending for the branch, and records that the change is not wanted there. */
    void skip(BackportRequest skip) {
        var branch = skip.target();
        var rows = rowsFor(branch);
        var objection =
                rows.stream().flatMap(row -> objectionTo(branch, row).stream()).findFirst();
        if (objection.isPresent()) {
            table.add(reply(objection.get()));
            return;
        }
        rows.forEach(row -> takeOut(branch, row));
        table.put(table.row(branch)
                .map(row -> row.withRequest(skip).at(BackportStage.SKIPPED))
                .orElseGet(() -> Backport.of(skip, BackportStage.SKIPPED)));
        if (!rows.isEmpty() || turn.repository().isMember(actor)) {
            removeLabelFor(branch);
        }
        rows.stream()
                .filter(row ->
                        row.target().equals(branch) && !row.request().later().isEmpty())
                .forEach(row -> table.add(reply("That also ends the chain to %s."
                        .formatted(Phrases.inOrder(row.request().later())))));
    }

    /** A chain whose first branch had the change goes on in a row of its own. */
    private List<Backport> rowsFor(String branch) {
        return table.rows().stream()
                .filter(row -> !row.stage().isWithdrawn())
                .filter(row -> row.target().equals(branch)
                        || (row.request().later().contains(branch) && row.stage() != BackportStage.PRESENT))
                .toList();
    }

    private void withdraw(String branch) {
        var rows = rowsFor(branch);
        for (var row : rows) {
            table.add(reply(objectionTo(branch, row)
                    .orElseGet(() -> branch.equals(row.target()) ? cancel(row) : takeOutOfChain(branch, row))));
        }
        if (rows.isEmpty()) {
            table.add(reply(withdrawUnrecorded(branch)));
        }
    }

    /** A request that Bowsprit never saw has no row. At the merge, it is read together with this command. */
    private String withdrawUnrecorded(String branch) {
        if (turn.item().isOpen() && turn.repository().isMember(actor)) {
            removeLabelFor(branch);
        }
        return "No backport to %s is pending.".formatted(code(branch));
    }

    private Optional<String> objectionTo(String branch, Backport row) {
        var stage = row.stage();
        if (!RequestValidator.mayCancel(turn, actor, row.request())) {
            return Optional.of("Only its requester or a member of the organization can withdraw the backport to %s."
                    .formatted(code(branch)));
        }
        if (!branch.equals(row.target())) {
            return Optional.of("The chain to %s has moved on to %s. Withdraw it there."
                            .formatted(code(branch), Phrases.pull(row)))
                    .filter(text -> stage.hasOpenPull() || stage == BackportStage.MERGED);
        }
        if (stage.hasOpenPull()) {
            return Optional.of("The %s is already open. To abandon it, close %s."
                    .formatted(row.request().subject(), Phrases.pull(row)));
        }
        return Optional.of("Too late: the change is already on %s.".formatted(code(branch)))
                .filter(text -> stage.isSettled());
    }

    private String cancel(Backport row) {
        takeOut(row.target(), row);
        table.put(row.at(BackportStage.CANCELLED));
        removeLabelFor(row.target());
        var later = row.request().later();
        return "Withdrew the %s%s."
                .formatted(
                        row.request().subject(),
                        later.isEmpty() ? "" : ", and with it the chain to " + Phrases.inOrder(later));
    }

    private String takeOutOfChain(String branch, Backport row) {
        takeOut(branch, row);
        return "Took %s out of the chain that starts at %s.".formatted(code(branch), code(row.target()));
    }

    /** The rest of a chain ends with its first branch. */
    private void takeOut(String branch, Backport row) {
        WithdrawnLinks.note(
                turn, row, branch.equals(row.target()) ? row.request().later() : List.of(branch));
        table.put(row.withRequest(row.request().skipping(branch)));
    }

    private void removeLabelFor(String branch) {
        turn.item().labels().stream()
                .filter(label -> CherryPickSettings.of(turn).targetOf(label).equals(Optional.of(branch)))
                .forEach(label -> table.add(labelAbsent(label).because("the backport was withdrawn")));
    }
}
