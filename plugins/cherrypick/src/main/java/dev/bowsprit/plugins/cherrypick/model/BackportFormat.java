package dev.bowsprit.plugins.cherrypick.model;

import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.support.prow.ReleaseNote;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The branch name, title and description of a backport. Other programs read these, so they are Prow's exactly. */
public final class BackportFormat {
    private static final int MAX_TITLE = 256;
    private static final int MAX_NOTE = 20_000;
    private static final int MAX_NOTE_BY_HAND = 8_000;
    private static final Pattern NO_NOTE = Pattern.compile("(?i)\\W*(NONE|NO)\\W*");
    private static final Pattern MARKER =
            Pattern.compile("(?m)^This is an automated cherry-pick of #([1-9]\\d{0,8})\\b");
    private static final Pattern BRANCH =
            Pattern.compile("cherry-pick-\\d+(-take-\\d+)?-to-.+|revert-\\d+(-take-\\d+)?-on-.+");

    private BackportFormat() {}

    public static String branch(int source, BackportRequest request, int take) {
        return request.reverts()
                ? "revert-" + source + (take == 1 ? "" : "-take-" + take) + "-on-" + request.target()
                : branch(source, request.target(), take);
    }

    /** A {@code take} above 1 gives another name, for when the usual branch has somebody's commits. */
    public static String branch(int source, String target, int take) {
        return "cherry-pick-" + source + (take == 1 ? "" : "-take-" + take) + "-to-" + target;
    }

    public static boolean isBackportBranch(String branch) {
        return BRANCH.matcher(branch).matches();
    }

    public static String title(PullRequestSummary source, BackportRequest request) {
        return request.reverts()
                ? "Revert \"" + Markdown.shortened(source.title(), MAX_TITLE - "Revert \"\"".length()) + "\""
                : title(source, request.target());
    }

    static String title(PullRequestSummary source, String target) {
        var title = source.title().replaceFirst(Pattern.quote("[" + source.baseBranch() + "] "), "");
        return Markdown.shortened("[" + target + "] " + title, MAX_TITLE);
    }

    public static String marker(int source) {
        return "This is an automated cherry-pick of #" + source;
    }

    public static Optional<Integer> sourceNamedIn(String body) {
        return MARKER.matcher(body).results().findFirst().map(match -> Integer.valueOf(match.group(1)));
    }

    /** Empty if no branch is left. */
    public static String chainLine(List<String> later) {
        return later.isEmpty() ? "" : "/cherrypick " + String.join(" ", later);
    }

    /**
     * The description, as far as programs read it. Its command lines are for other readers: Bowsprit runs none of them,
     * and sets what they say directly.
     *
     * @param picked the pull requests that it carries, in order
     */
    public static String body(
            PullRequestSummary source,
            List<? extends PullRequestSummary> picked,
            BackportRequest request,
            boolean assigns) {
        if (request.reverts()) {
            return revertLine(source);
        }
        var kinds = kindsOf(picked).stream().flatMap(label -> label.after("kind/").stream());
        return Markdown.paragraphs(
                marker(source.number()),
                listLine(source, picked, request.target()),
                assigns ? "/assign " + request.requester() : "",
                notesOf(picked, MAX_NOTE),
                chainLine(request.later()),
                kinds.map(kind -> "/kind " + kind).collect(Collectors.joining("\n")));
    }

    /** The same for a person to write. It has to fit into a comment, beside a conflict. */
    public static String bodyByHand(
            PullRequestSummary source, List<? extends PullRequestSummary> picked, BackportRequest request) {
        return request.reverts()
                ? revertLine(source)
                : Markdown.paragraphs(
                        marker(source.number()),
                        listLine(source, picked, request.target()),
                        notesOf(picked, MAX_NOTE_BY_HAND),
                        chainLine(request.later()));
    }

    /** As GitHub's own button words it. */
    private static String revertLine(PullRequestSummary source) {
        return "Reverts " + source.ref().repo() + "#" + source.number();
    }

    /** As Kubernetes' script words it. */
    private static String listLine(
            PullRequestSummary source, List<? extends PullRequestSummary> picked, String target) {
        return picked.stream().allMatch(pull -> pull.number() == source.number())
                ? ""
                : picked.stream()
                        .map(pull -> "#" + pull.number())
                        .collect(Collectors.joining(" ", "Cherry pick of ", " on " + target + "."));
    }

    /** One block with every note. {@code NONE} stays only if there is no other. */
    private static String notesOf(List<? extends PullRequestSummary> picked, int limit) {
        var notes = picked.stream()
                .flatMap(pull -> ReleaseNote.in(pull.body()).stream())
                .map(ReleaseNote::text)
                .filter(note -> !note.isEmpty())
                .distinct()
                .toList();
        var real = notes.stream().filter(NO_NOTE.asMatchPredicate().negate()).toList();
        var kept = real.isEmpty() ? notes.stream().limit(1).toList() : real;
        var text = kept.stream()
                .map(note -> Markdown.shortened(note, limit / kept.size()))
                .collect(Collectors.joining("\n"));
        return text.isEmpty() ? "" : Markdown.block("release-note", text);
    }

    public static List<Label> kindsOf(List<? extends ItemSummary> picked) {
        return picked.stream()
                .flatMap(pull -> pull.labels().stream())
                .distinct()
                .filter(label ->
                        label.after("kind/").filter(kind -> !kind.isBlank()).isPresent())
                .sorted()
                .toList();
    }
}
