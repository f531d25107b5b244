package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a pull request asks for as it reads now: its chain, description, posts and labels, in the order in which they
 * were written. A later request for a branch replaces an earlier one, but only if it can itself be granted.
 */
final class StandingRequests {
    record Refusal(Request request, String objection) {}

    private record Step(Instant time, Runnable action) {}

    private final Turn turn;
    private final Eligibility eligibility;
    private final Map<String, Request> granted = new TreeMap<>();
    private final Map<String, Refusal> refused = new TreeMap<>();

    private StandingRequests(Turn turn) {
        this.turn = turn;
        this.eligibility = new Eligibility(turn);
    }

    static StandingRequests on(Turn turn) {
        var standing = new StandingRequests(turn);
        var posts = Stream.concat(Stream.of(turn.item().description()), turn.item().posts().stream());
        Stream.concat(standing.chain(), posts.flatMap(standing::stepsOf))
                .sorted(Comparator.comparing(Step::time))
                .forEachOrdered(step -> step.action().run());
        turn.item().labels().forEach(standing::readLabel);
        return standing;
    }

    Map<String, Request> granted() {
        return granted;
    }

    /** The refusals for branches that nobody else has asked for with success. */
    List<Refusal> refused() {
        return refused.values().stream()
                .filter(refusal -> !granted.containsKey(refusal.request().target()))
                .toList();
    }

    private Stream<Step> chain() {
        return Origin.of(turn).flatMap(Origin::chain).stream()
                .map(chain -> recorded(chain.channel(), chain.branches()).orElse(chain))
                .map(this::asking);
    }

    private Stream<Step> stepsOf(Post post) {
        return Instruction.in(turn, post.body()).stream().flatMap(instruction -> stepOf(instruction, post).stream());
    }

    private Optional<Step> stepOf(Instruction instruction, Post post) {
        var branches = instruction.branches();
        var known = instruction.cancels() ? Optional.<Request>empty() : recorded(Request.channelOf(post), branches);
        if (known.isPresent() || turn.isBot(post.author())) {
            return known.map(this::asking);
        }
        var editor = post.editor().orElse(post.author());
        if (instruction.cancels()) {
            return Optional.of(new Step(post.time(), () -> branches.forEach(b -> cancel(b, post.author(), editor))));
        }
        // Nobody saw who wrote this line, so both its author and its last editor must be allowed to.
        var request = new Request(branches, post.author(), Request.channelOf(post), post.time());
        return Optional.of(new Step(
                post.time(),
                () -> judge(request, eligibility.objectionTo(editor).or(() -> eligibility.objectionTo(request)))));
    }

    /** The ledger knows who really wrote a line of an edited post, and which branches were taken out of it since. */
    private Optional<Request> recorded(String channel, List<String> branches) {
        return Ledger.rowIn(turn.memory(), branches.get(0))
                .map(Backport::request)
                .filter(request -> request.channel().equals(channel) && branches.containsAll(request.branches()));
    }

    private void readLabel(Label label) {
        Options.of(turn)
                .targetOf(label)
                .filter(target -> !granted.containsKey(target))
                .map(target -> recorded(Request.BY_LABEL, List.of(target)).orElseGet(() -> byLabel(label, target)))
                .ifPresent(request -> judge(request, eligibility.objectionTo(request)));
    }

    private Request byLabel(Label label, String target) {
        var item = turn.item();
        var labelling = item.lastLabelling(label).orElseGet(() -> new Item.Labelling(item.author(), item.updatedAt()));
        return new Request(
                List.of(target), Eligibility.behindLabel(turn, labelling.actor()), Request.BY_LABEL, labelling.time());
    }

    private Step asking(Request request) {
        return new Step(request.time(), () -> judge(request, eligibility.objectionTo(request)));
    }

    private void judge(Request request, Optional<String> objection) {
        objection.ifPresentOrElse(
                reason -> refused.put(request.target(), new Refusal(request, reason)),
                () -> granted.put(request.target(), request));
    }

    private void cancel(String branch, Login author, Login editor) {
        Predicate<Request> allowed =
                request -> Eligibility.mayCancel(turn, author, request) && Eligibility.mayCancel(turn, editor, request);
        granted.values().removeIf(request -> request.target().equals(branch) && allowed.test(request));
        refused.values().removeIf(it -> it.request().target().equals(branch) && allowed.test(it.request()));
        granted.replaceAll((target, request) ->
                request.later().contains(branch) && allowed.test(request) ? request.skipping(branch) : request);
    }
}
