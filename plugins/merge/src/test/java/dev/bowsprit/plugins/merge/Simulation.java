package dev.bowsprit.plugins.merge;

import dev.bowsprit.api.ci.Batch;
import dev.bowsprit.api.ci.Result.State;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Status;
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
    private static final Duration ONE_STEP = Duration.ofSeconds(2);
    private static final Login AUTHOR = Login.of("alice");
    private static final Login REVIEWER = Login.of("bob");

    private final World world;
    private final Random random;
    private final String branch;
    private final Referee referee;
    private final List<Event> late = new ArrayList<>();

    Simulation(World world, long seed) {
        this.world = world;
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.branch = "seed-" + seed;
        this.referee = new Referee(world.ci, branch);
    }

    /** Returns how many pull requests merged. */
    int run() {
        world.act(() -> world.github.pushTo(branch));
        IntStream.range(0, 2 + random.nextInt(2)).forEach(i -> step(this::open));
        for (int i = 0; i < STEPS && !referee.open().isEmpty(); i++) {
            step(this::anything);
        }
        goQuiet();
        referee.expectAllReadyMerged();
        step(() -> world.act(() -> world.github.delete(branch)));
        return referee.merges();
    }

    /** Time passes before the action and not during it, so that the referee knows what held at each merge. */
    private void step(Runnable action) {
        world.tick(ONE_STEP);
        referee.audit();
        action.run();
        referee.audit();
    }

    private void open() {
        world.act(() -> referee.follow(world.github.open(AUTHOR, branch)));
        var facts = referee.open().get(referee.open().size() - 1);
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
        int fate = random.nextInt(40);
        if (fate == 0) {
            referee.note("(while Bowsprit is down)");
            world.whileDown(action);
        } else if (fate < 9) {
            referee.note("(lost)");
            world.unheard(action);
        } else if (fate < 17) {
            referee.note("(late)");
            late.addAll(world.unheard(action));
        } else {
            action.run();
        }
    }

    /** All at once, so that lanes race. */
    private void deliverLate() {
        referee.note("late webhooks arrive");
        Collections.shuffle(late, random);
        late.forEach(world::send);
        late.clear();
        world.settle();
    }

    private void push(Referee.Facts facts) {
        referee.note("push to #" + facts.pr.ref.number());
        facts.reviewed = false;
        facts.built = false;
        world.act(facts.pr::push);
        build(facts, true);
    }

    private void review(Referee.Facts facts) {
        referee.note("/lgtm on #" + facts.pr.ref.number());
        facts.reviewed = true;
        world.act(() -> facts.pr.comment(REVIEWER, "/lgtm"));
    }

    private void toggleHold(Referee.Facts facts) {
        facts.held = !facts.held;
        var command = facts.held ? "/hold" : "/unhold";
        referee.note(command + " on #" + facts.pr.ref.number());
        world.act(() -> facts.pr.comment(REVIEWER, command));
    }

    private void build(Referee.Facts facts, boolean passes) {
        referee.note("build of #" + facts.pr.ref.number() + (passes ? " passes" : " fails"));
        facts.built = passes;
        var status = Status.of("build", passes ? Status.State.SUCCESS : Status.State.FAILURE, "");
        world.act(() -> facts.pr.setStatus(REVIEWER, facts.pr.head(), status));
    }

    private void moveBase() {
        referee.note("push to the base");
        world.act(() -> world.github.pushTo(branch));
    }

    private void endARun() {
        var runs = running();
        if (!runs.isEmpty()) {
            var run = runs.get(random.nextInt(runs.size()));
            referee.note("run of " + ScriptedCi.numbersOf(run) + " ends");
            if (random.nextInt(8) == 0) {
                world.act(world.github::loseNextMergeAnswer);
            }
            world.ci.end(world.environment(), run, referee.passes(run));
            world.settle();
        }
    }

    /** An {@code /lgtm} is rightly refused if its order with a push cannot be told, and then it is repeated. */
    private void goQuiet() {
        step(this::deliverLate);
        for (int round = 0; round < QUIET_ROUNDS && !referee.ready().isEmpty(); round++) {
            if (running().isEmpty()) {
                world.timePasses(round < 3 ? 3 : 60);
            }
            step(this::endARun);
            referee.ready().stream()
                    .filter(facts -> !facts.pr.labels.contains(Label.of("lgtm")) && facts.pr.commits.size() > 1)
                    .forEach(facts -> step(() -> review(facts)));
        }
    }

    private List<Batch> running() {
        return world.ci.in(State.RUNNING).stream()
                .filter(run -> run.branch().equals(branch))
                .toList();
    }
}
