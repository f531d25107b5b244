package dev.bowsprit.plugins.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random conversations, whose webhooks arrive late, shuffled and some twice, end as if they had come in order. */
class ShuffledWebhooksTest {
    private static final String HELD = "do-not-merge/hold";
    private static final int ROUNDS = 8;

    /** A comment, and what it does to a label. */
    private record Move(String comment, String label, boolean adds) {}

    private static final List<Move> MOVES = List.of(
            new Move("/lgtm", "lgtm", true),
            new Move("/lgtm", "lgtm", true),
            new Move("/lgtm cancel", "lgtm", false),
            new Move("/approve", "approved", true),
            new Move("/approve cancel", "approved", false),
            new Move("/hold", HELD, true),
            new Move("/unhold", HELD, false));

    @RegisterExtension
    final Story story = Story.withPlugins("lgtm", "approve", "hold");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Set<String> expected = new TreeSet<>();

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4})
    void theLabelsDependOnWhatHappenedAlone(long seed) {
        var random = new Random(seed);
        var webhooks = story.github().webhooks();
        story.repo().has("OWNERS", "approvers: [bob]");
        var pr = alice.opensPullRequest("Retry uploads");

        for (int round = 0; round < ROUNDS; round++) {
            var deliveries =
                    new ArrayList<>(webhooks.drop(() -> IntStream.range(0, 4).forEach(step -> act(pr, random))));
            deliveries.add(deliveries.get(random.nextInt(deliveries.size())));
            Collections.shuffle(deliveries, random);
            deliveries.forEach(webhooks::redeliverUnderNewId);
            story.timePasses(Duration.ofSeconds(10));

            assertThat(pr.labels()).as("after round %d: %s", round, deliveries).containsExactlyElementsOf(expected);
        }
    }

    private void act(Pull pr, Random random) {
        if (random.nextInt(5) == 0) {
            alice.pushes(pr);
            expected.remove("lgtm");
            return;
        }
        var move = MOVES.get(random.nextInt(MOVES.size()));
        bob.comments(pr, move.comment());
        if (move.adds()) {
            expected.add(move.label());
        } else {
            expected.remove(move.label());
        }
    }
}
