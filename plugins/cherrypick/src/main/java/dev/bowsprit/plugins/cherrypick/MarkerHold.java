package dev.bowsprit.plugins.cherrypick;

import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeAbsent;
import static dev.bowsprit.api.Effects.noticeShown;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Syntax;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Label;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps a draft backport from merging while conflict markers remain in it, also on a branch where no CI would object.
 *
 * @param commit the commit that Bowsprit pushed, with the markers in
 * @param paths the files that conflicted
 */
record MarkerHold(String commit, List<String> paths) {
    static final Label HOLD = Label.of("do-not-merge/hold");

    /** Each of these files is read after every push. */
    static final int MAX_FILES = 100;

    private static final Notice NOTICE = Notice.named("cherrypick.markers");
    private static final String WATCHED = "markers";
    private static final String HOLDING = "holding";
    private static final Pattern MARKER = Pattern.compile("(?m)^(?:<{7}|>{7}) ");

    static boolean isHolding(Turn turn) {
        return turn.memory().get(HOLDING, Boolean.class).isPresent();
    }

    /** Somebody may have pushed already, so the files are looked at right away. */
    List<Effect> begin(Turn turn) {
        turn.memory().put(WATCHED, this);
        var effects = new ArrayList<>(hold(turn, paths));
        if (!turn.pullRequest().head().equals(commit)) {
            effects.addAll(decide(turn));
        }
        return effects;
    }

    static List<Effect> check(Turn turn) {
        return turn.memory()
                .get(WATCHED, MarkerHold.class)
                .filter(watched -> turn.item().isOpen())
                .map(watched -> watched.decide(turn))
                .orElse(List.of());
    }

    /** Markers always hold. Where there are none to go by, as in a binary or deleted file, a person decides. */
    private List<Effect> decide(Turn turn) {
        var head = turn.pullRequest().head();
        var files = turn.repository().files(head, paths);
        var marked = paths.stream()
                .filter(path -> files.getOrDefault(path, Optional.empty())
                        .filter(text -> MARKER.matcher(text).find())
                        .isPresent())
                .toList();
        if (!marked.isEmpty()) {
            return hold(turn, marked);
        }
        boolean resolved = !head.equals(commit) && files.values().stream().allMatch(Optional::isPresent);
        return isHolding(turn) && (resolved || !turn.item().has(HOLD)) ? release(turn) : List.of();
    }

    private static List<Effect> hold(Turn turn, List<String> files) {
        turn.memory().put(HOLDING, true);
        return List.of(
                labelPresent(HOLD).because("the backport has unresolved conflicts"),
                noticeShown(NOTICE, """
                        This backport is on hold until the conflicts in %s are resolved. Push the resolution to this \
                        branch, then mark it ready for review. The hold lifts when the conflict markers are gone; \
                        for a file that cannot carry any, remove the label once the file is right.\
                        """.formatted(Wording.files(files, files.size()))));
    }

    private static List<Effect> release(Turn turn) {
        turn.memory().remove(HOLDING);
        return isHeldByAPerson(turn)
                ? List.of(noticeAbsent(NOTICE))
                : List.of(labelAbsent(HOLD).because("the conflict markers are gone"), noticeAbsent(NOTICE));
    }

    /** The label is shared with {@code /hold}, and somebody else's reason to wait is not Bowsprit's to dismiss. */
    private static boolean isHeldByAPerson(Turn turn) {
        return turn.item().posts().stream()
                .filter(post -> !turn.isBot(post.author()))
                .flatMap(post -> turn.commandsIn(post.body()).stream())
                .filter(line -> Set.of("hold", "unhold", "remove-hold").contains(line.name()))
                .reduce((earlier, later) -> later)
                .filter(last ->
                        last.name().equals("hold") && !Syntax.of("/hold cancel").begins(last))
                .isPresent();
    }
}
