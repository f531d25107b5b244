package dev.bowsprit.plugins.cherrypick.model;

import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.text.Markdown;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One person's request for a backport. A revert is requested and made in the same way, with the source's own base as
 * its target.
 *
 * @param branches the target, then the rest of the chain
 * @param channel the post or label that asked, by which the request is recognised when it is read again
 * @param with other pull requests to pick together with the source
 * @param reason the requester's words for a revert or a skip
 */
public record BackportRequest(
        List<String> branches,
        Login requester,
        String channel,
        Instant time,
        List<Integer> with,
        boolean reverts,
        Optional<String> reason) {
    public static final String BY_LABEL = "label";
    public static final String BY_PLUGIN = "plugin";
    static final String BY_CHAIN = "chain";
    private static final String BY_NOBODY = "unasked";
    public static final int MAX_TOGETHER = 20;
    private static final int MAX_REASON = 300;

    public BackportRequest(List<String> branches, Login requester, String channel, Instant time) {
        this(branches, requester, channel, time, List.of(), false, Optional.empty());
    }

    /** Stands in for a request where somebody has made a backport without one. */
    public static BackportRequest unasked(String target, Login author, Instant time) {
        return new BackportRequest(List.of(target), author, BY_NOBODY, time);
    }

    public static String channelOf(Post post) {
        return post.kind().name().toLowerCase(Locale.ROOT) + "/" + post.id();
    }

    public String target() {
        return branches.get(0);
    }

    public List<String> later() {
        return branches.subList(1, branches.size());
    }

    public boolean continuesChain() {
        return channel.equals(BY_CHAIN);
    }

    /** Whether both stem from one command or label, though branches may have been taken out of this chain since. */
    public boolean isSameAskingAs(BackportRequest earlier) {
        return channel.equals(earlier.channel)
                && time.equals(earlier.time)
                && with.equals(earlier.with)
                && earlier.branches.containsAll(branches);
    }

    public boolean wasAsked() {
        return !channel.equals(BY_NOBODY);
    }

    public String kind() {
        return reverts ? "revert" : "backport";
    }

    /** What is asked for, as Markdown to follow "the". */
    public String subject() {
        return (reverts ? "revert on " : "backport to ") + code(target());
    }

    /** What is left of the chain once the target is done, for the backport to carry on. */
    public Optional<BackportRequest> rest() {
        return later().isEmpty()
                ? Optional.empty()
                : Optional.of(new BackportRequest(later(), requester, BY_CHAIN, time));
    }

    public BackportRequest skipping(String laterBranch) {
        var kept = branches.stream()
                .filter(branch -> branch.equals(target()) || !branch.equals(laterBranch))
                .toList();
        return along(kept);
    }

    public BackportRequest along(List<String> chain) {
        return new BackportRequest(chain, requester, channel, time, with, reverts, reason);
    }

    public BackportRequest together(List<Integer> others) {
        return new BackportRequest(branches, requester, channel, time, others, reverts, reason);
    }

    public BackportRequest alsoWith(List<Integer> more) {
        return together(Stream.concat(with.stream(), more.stream()).distinct().toList());
    }

    /** The same request, as somebody has made it again. */
    public BackportRequest renewedBy(BackportRequest newer) {
        return new BackportRequest(branches, newer.requester, newer.channel, newer.time, with, reverts, reason);
    }

    public BackportRequest reverting() {
        return new BackportRequest(branches, requester, channel, time, with, true, reason);
    }

    public BackportRequest because(String words) {
        var given = Optional.of(Markdown.shortened(words.strip(), MAX_REASON)).filter(text -> !text.isEmpty());
        return new BackportRequest(branches, requester, channel, time, with, reverts, given);
    }
}
