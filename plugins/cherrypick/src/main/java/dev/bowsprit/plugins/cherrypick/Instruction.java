package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.Arguments;
import dev.bowsprit.api.Command;
import dev.bowsprit.api.Context;
import dev.bowsprit.api.Where;
import java.util.List;
import java.util.stream.Stream;

/** What one command line asks for. */
record Instruction(boolean cancels, List<String> branches) {
    static final Command ASK = Command.syntax("/cherry-pick <branch> [next...]")
            .aliases("/cherrypick")
            .on(Where.PULL_REQUESTS)
            .by(Eligibility.REQUESTERS)
            .help("Opens a backport to the branch, now or when this pull request merges. "
                    + "Further branches form a chain: each follows when the backport before it merges.");

    static final Command CANCEL = Command.syntax("/cherry-pick cancel <branch...>")
            .aliases("/cherrypick cancel")
            .on(Where.PULL_REQUESTS)
            .by(Eligibility.REQUESTERS)
            .help("Withdraws the request for each branch.");

    static List<Instruction> in(Context context, String text) {
        return context.commandsIn(text).stream()
                .flatMap(line ->
                        CANCEL
                                .match(line)
                                .map(Instruction::cancel)
                                .or(() -> ASK.match(line).map(Instruction::ask))
                                .stream())
                .toList();
    }

    /** A lone {@code cancel} also fits the syntax of a request, but is never taken for a branch. */
    static Instruction ask(Arguments arguments) {
        var target = arguments.text("branch");
        if (target.equalsIgnoreCase("cancel")) {
            return new Instruction(true, List.of());
        }
        return new Instruction(
                false,
                Stream.concat(Stream.of(target), arguments.words("next").stream())
                        .toList());
    }

    static Instruction cancel(Arguments arguments) {
        return new Instruction(true, arguments.words("branch"));
    }
}
