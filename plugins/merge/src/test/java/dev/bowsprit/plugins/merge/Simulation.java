package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.ci.Batch;
import dev.bowsprit.api.ci.Result.State;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.sandbox.Delivery;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One run: people and jobs act at random on a few pull requests, over a bad network. Then all goes quiet. */
final class Simulation {
    private static final int STEPS = 8;
    private static final int QUIET_ROUNDS = 60;

    private final Story story;
    private final ScriptedCi ci;
    private final Random random;
    private final String branch;
    private final Person alice;
    private final Person bob;
    private final Referee referee;
    private final List<Delivery> late = new ArrayList<>();

    Simulation(Story story, ScriptedCi ci, long seed) {
        this.story = story;
        this.ci = ci;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.branch = "seed-" + seed;
        this.alice = story.member("alice");
        this.bob = story.collaborator("bob");
        this.referee = new Referee(story.repo(), ci, branch);
    }

    /** Returns how many pull requests merged. */
    int run() {
        story.repo().createBranch(branch);
        IntStream.range(0, 2 + random.nextInt(2)).forEach(i -> step(this::open));
        for (int i = 0; i < STEPS && !referee.open().isEmpty(); i++) {
            step(this::anything);
        }
        goQuiet();
        referee.expectAllReadyMerged();
        alice.deletesBranch(story.repo(), branch);
        return referee.merges();
    }

    /** Time passes before the action and not during it, so that the referee knows what held at each merge. */
    private void step(Runnable action) {
        story.withinOneSecond(() -> {
            referee.audit();
            action.run();
            referee.audit();
        });
    }

    private void open() {
        var pr = alice.opens(NewPull.titled("Change").into(branch).withoutFork());
        var facts = referee.follow(pr);
        facts.breaksTheJob = random.nextInt(6) == 0;
        build(facts, true);
        step(() -> overTheNetwork(() -> review(facts)));
    }

    private void anything() {
        var open = referee.open();
        if (open.isEmpty()) {
            return;
        }
        var facts = open.get(random.nextInt(open.size()));
        switch (random.nextInt(12)) {
            case 0 -> overTheNetwork(() -> push(facts));
            case 1, 2 -> overTheNetwork(() -> review(facts));
            case 3, 4 -> overTheNetwork(() -> toggleHold(facts));
            case 5 -> overTheNetwork(() -> build(facts, random.nextInt(3) > 0));
            case 6 -> overTheNetwork(this::moveBase);
            case 7 -> deliverLate();
            default -> endARun();
        }
    }

    private void overTheNetwork(Runnable action) {
        var webhooks = story.github().webhooks();
        int fate = random.nextInt(40);
        if (fate == 0) {
            referee.note("(while Bowsprit is down)");
            story.botStops();
            action.run();
            story.botStarts();
        } else if (fate < 9) {
            referee.note("(lost)");
            webhooks.drop(action);
        } else if (fate < 17) {
            referee.note("(late)");
            late.addAll(webhooks.drop(action));
        } else {
            action.run();
        }
    }

    /** All at once, so that lanes race. */
    private void deliverLate() {
        referee.note("late webhooks arrive");
        Collections.shuffle(late, random);
        story.withoutWaiting(() -> late.forEach(story.github().webhooks()::redeliver));
        late.clear();
        story.settles();
    }

    private void push(Referee.Facts facts) {
        referee.note("push to #" + facts.pr.number());
        facts.reviewed = false;
        facts.built = false;
        alice.pushes(facts.pr);
        build(facts, true);
    }

    private void review(Referee.Facts facts) {
        referee.note("/lgtm on #" + facts.pr.number());
        facts.reviewed = true;
        bob.comments(facts.pr, "/lgtm");
    }

    private void toggleHold(Referee.Facts facts) {
        facts.held = !facts.held;
        var command = facts.held ? "/hold" : "/unhold";
        referee.note(command + " on #" + facts.pr.number());
        bob.comments(facts.pr, command);
    }

    private void build(Referee.Facts facts, boolean passes) {
        referee.note("build of #" + facts.pr.number() + (passes ? " passes" : " fails"));
        facts.built = passes;
        bob.setsStatus(facts.pr, "build", passes ? Status.State.SUCCESS : Status.State.FAILURE);
    }

    private void moveBase() {
        referee.note("push to the base");
        bob.pushes(story.repo(), branch, Edits.of("moved.txt", story.repo().tip(branch)));
    }

    private void endARun() {
        var runs = running();
        if (!runs.isEmpty()) {
            var run = runs.get(random.nextInt(runs.size()));
            referee.note("run of " + ScriptedCi.numbersOf(run) + " ends");
            if (random.nextInt(8) == 0) {
                story.github().on("PUT */merge").failsAfterTakingEffect(502);
            }
            ci.end(story, run, referee.passes(run));
        }
    }

    /** An {@code /lgtm} is rightly refused if its order with a push cannot be told, and then it is repeated. */
    private void goQuiet() {
        step(this::deliverLate);
        for (int round = 0; round < QUIET_ROUNDS && !referee.ready().isEmpty(); round++) {
            if (running().isEmpty()) {
                story.timePasses(Duration.ofSeconds(round < 3 ? 3 : 60));
            }
            step(this::endARun);
            referee.ready().stream()
                    .filter(facts -> !facts.pr.labels().contains("lgtm")
                            && facts.pr.commits().size() > 1)
                    .forEach(facts -> step(() -> review(facts)));
        }
    }

    private List<Batch> running() {
        return ci.in(State.RUNNING).stream()
                .filter(run -> run.branch().equals(branch))
                .toList();
    }
}
