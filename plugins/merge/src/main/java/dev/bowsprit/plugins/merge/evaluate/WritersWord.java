package dev.bowsprit.plugins.merge.evaluate;

import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.Who;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Permission;
import dev.bowsprit.api.github.Post;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Whether a head may be put into a trial or GitHub's merge queue, where its workflows get the repository's secrets. Only
 * what people have written counts, since a label can outlive the code that it was given for.
 */
public record WritersWord(Turn turn) {
    public static final Who WRITERS = Who.of(
            "people with write access",
            (turn, login) -> turn.repository().permissionOf(login).isAtLeast(Permission.WRITE));
    public static final Trigger COMMANDS = Trigger.whenCommandsChange("lgtm", "remove-lgtm", "ok-to-test");

    boolean coversHead() {
        return isWritersOwn()
                || lastWords().stream().anyMatch(post -> isAboutHead(post) && WRITERS.includes(turn, post.author()));
    }

    /** A writer may open a pull request from somebody else's fork, whose owner can then push to it. A private fork that GitHub hides from an App counts as the author's. */
    private boolean isWritersOwn() {
        var pr = turn.pullRequest();
        var source = pr.headRepository();
        boolean isLocal = source.equals(Optional.of(turn.repository().name()));
        boolean isOwnFork = source.stream()
                .allMatch(fork -> fork.owner().equalsIgnoreCase(pr.author().key()));
        return (isLocal || isOwnFork) && (turn.isBot(pr.author()) || WRITERS.includes(turn, pr.author()));
    }

    /** For each person, the last post that gave the word, unless they have taken it back since. */
    private Collection<Post> lastWords() {
        var words = new LinkedHashMap<Login, Post>();
        for (var post : turn.pullRequest().posts()) {
            if (!turn.isBot(post.author())) {
                said(post).ifPresent(gives -> words.compute(post.author(), (who, earlier) -> gives ? post : null));
            }
        }
        return words.values();
    }

    /** True if the post gives the word, and false if it takes it back. */
    private Optional<Boolean> said(Post post) {
        if (post.isDecisiveReview()) {
            return Optional.of(post.hasVerdict(Post.Verdict.APPROVED));
        }
        return turn.commandsIn(post.body()).stream()
                .flatMap(line -> switch (line.name()) {
                    case "lgtm", "ok-to-test" -> Stream.of(!line.hidden() && post.isAuthentic() && isPlain(line));
                    case "remove-lgtm" -> Stream.of(false);
                    default -> Stream.<Boolean>empty();
                })
                .reduce((earlier, later) -> later);
    }

    private static boolean isPlain(CommandLine line) {
        return line.arguments().isEmpty() || line.arguments().equalsIgnoreCase("no-issue");
    }

    private boolean isAboutHead(Post post) {
        return post.commit().stream().allMatch(turn.pullRequest().head()::equals)
                && turn.coverageOf(post) == Turn.Coverage.CURRENT_CODE;
    }
}
