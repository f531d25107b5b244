package dev.bowsprit.plugins.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.CheckSuite;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.spi.PayloadReader;
import dev.bowsprit.support.ci.Batch;
import dev.bowsprit.support.ci.JobResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One run: people and CI act at random on a few pull requests, while GitHub and the network fail. Then all goes quiet. */
final class Simulation {
    private static final int STEPS = 10;
    /** Trials add steps of their own. */
    private static final int STEPS_WITH_TRIALS = 6;

    private static final int QUIET_ROUNDS = 40;
    private static final Duration ONE_STEP = Duration.ofSeconds(2);
    private static final Login AUTHOR = Login.of("alice");
    private static final Login REVIEWER = ModelGitHub.WRITER;
    private static final String PULL_REQUEST = "pull_request";

    /** Two runs that went alike have equal outcomes. {@code steps} counts those of lanes and webhooks. */
    record Outcome(String log, int steps, int merges, int batchMerges, int trialMerges) {}

    private final World world;
    private final ModelGitHub github;
    private final Random random;
    private final Referee referee;
    private final List<PayloadReader.Payload> late = new ArrayList<>();
    private boolean hadTrouble;

    private Simulation(World world, boolean hasTrials, Random random) {
        this.world = world;
        this.github = world.github;
        this.random = random;
        this.referee = new Referee(world.ci, github, hasTrials);
    }

    /** The folder is for a database of its own. */
    static Outcome run(long seed, World.Setup setup, Path folder) {
        var seeds = new SplittableRandom(seed);
        try (var world = new World(setup, folder, new Random(seeds.nextLong()))) {
            var simulation = new Simulation(world, setup.hasTrials(), new Random(seeds.nextLong()));
            try {
                return simulation.run(setup.hasTrials() ? STEPS_WITH_TRIALS : STEPS);
            } catch (AssertionError e) {
                throw new AssertionError(
                        "Seed %d: %s%n%s%nNot modelled: %s"
                                .formatted(seed, simulation.referee.log(), e.getMessage(), world.github.gaps),
                        e);
            }
        }
    }

    private Outcome run(int steps) {
        IntStream.range(0, 2 + random.nextInt(2)).forEach(i -> step(this::open));
        if (random.nextBoolean()) {
            step(this::moveBase);
        }
        for (int i = 0; i < steps && !referee.open().isEmpty(); i++) {
            step(this::anything);
        }
        goQuiet();
        referee.expectAllReadyMerged();
        assertThat(github.gaps).isEmpty();
        assertThat(hadTrouble ? List.of() : world.parked()).isEmpty();
        assertThat(hadTrouble ? List.of() : github.trials.present())
                .as("branches left over")
                .isEmpty();
        return new Outcome(
                referee.log(), world.scheduler.steps(), referee.merges(), referee.batchMerges(), referee.trialMerges());
    }

    /** Time passes before the action and not during it, so that the referee knows what held at each merge. */
    private void step(Runnable action) {
        world.tick(ONE_STEP);
        referee.audit();
        action.run();
        referee.audit();
    }

    private void open() {
        var facts = referee.follow(github.open(AUTHOR), random.nextInt(8) == 0, random.nextInt(3) == 0);
        world.act(() -> startCi(facts));
        step(() -> overTheNetwork(() -> review(facts)));
    }

    private void anything() {
        if (referee.open().isEmpty()) {
            return;
        }
        var facts = oneOf(referee.open());
        switch (random.nextInt(26)) {
            case 0 -> overTheNetwork(() -> push(facts));
            case 1, 2 -> overTheNetwork(() -> review(facts));
            case 3 -> overTheNetwork(() -> withdrawReview(facts));
            case 4, 5, 6 -> overTheNetwork(() -> toggleHold(facts));
            case 7 -> editHold(facts);
            case 8 -> overTheNetwork(() -> say(facts, ModelGitHub.STRANGER, "/unhold"));
            case 9 -> overTheNetwork(() -> build(facts, random.nextInt(3) > 0));
            case 10, 11 -> overTheNetwork(() -> advanceWorkflow(facts));
            case 12 -> overTheNetwork(this::moveBase);
            case 13 -> overTheNetwork(this::rename);
            case 14, 15, 16 -> toggleTrouble(facts);
            case 17 -> deliverLate();
            case 18 -> wait(World.CATCH_UP);
            default -> endAJob();
        }
    }

    private void overTheNetwork(Runnable action) {
        int fate = random.nextInt(40);
        if (fate == 0) {
            referee.note("(while Bowsprit is down)");
            world.whileDown(action);
        } else if (fate < 8) {
            referee.note("(lost)");
            world.unheard(action);
        } else if (fate < 15) {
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

    private void wait(Duration time) {
        referee.note(time.toSeconds() + " s pass");
        world.tick(time);
        referee.audit();
    }

    /** Trouble mostly begins with something that it could keep from Bowsprit, and may outlast the retries. */
    private void toggleTrouble(Referee.Facts facts) {
        if (!github.troubles.isEmpty()) {
            endTrouble();
            return;
        }
        hadTrouble = true;
        github.troubles.add(oneOf(List.of(ModelGitHub.Trouble.values())));
        referee.note(github.troubles + " begins");
        switch (random.nextInt(4)) {
            case 0 -> push(facts);
            case 1 -> withdrawReview(facts);
            default -> toggleHold(facts);
        }
        referee.audit();
        for (int pauses = random.nextInt(4); pauses > 0; pauses--) {
            wait(World.CATCH_UP);
        }
    }

    private void endTrouble() {
        referee.note(github.troubles + " ends");
        github.troubles.clear();
    }

    private void push(Referee.Facts facts) {
        referee.note("push to #" + facts.pr.number);
        facts.reviewed = false;
        world.act(() -> {
            facts.pr.push();
            startCi(facts);
        });
    }

    /** The build passes. The workflow may pass for a push while its run for the pull request is held. */
    private void startCi(Referee.Facts facts) {
        var checks = facts.pr.checks();
        int fate = random.nextInt(8);
        if (fate == 0) {
            referee.note("workflow of #" + facts.pr.number + " awaits approval");
            checks.setRun(PULL_REQUEST, CheckSuite.State.AWAITING_APPROVAL);
        } else if (fate < 4) {
            checks.endRun(PULL_REQUEST, true);
        }
        if (fate < 2 && random.nextBoolean()) {
            checks.endRun("push", true);
        }
        checks.setStatus(REVIEWER, Status.of("build", Status.State.SUCCESS, ""));
    }

    private void advanceWorkflow(Referee.Facts facts) {
        var checks = facts.pr.checks();
        int fate = random.nextInt(checks.unpassedRuns().isEmpty() ? 3 : 6);
        referee.note("workflow of #" + facts.pr.number + " "
                + List.of("runs again", "fails to start", "fails", "passes").get(Math.min(fate, 3)));
        switch (fate) {
            case 0 -> checks.setRun(PULL_REQUEST, CheckSuite.State.UNFINISHED);
            case 1 -> checks.setRun(PULL_REQUEST, CheckSuite.State.FAILED);
            default -> checks.endRun(PULL_REQUEST, fate > 2);
        }
        world.settle();
    }

    private void review(Referee.Facts facts) {
        facts.reviewed = true;
        referee.noteWordFor(facts.pr.head());
        say(facts, REVIEWER, "/lgtm");
    }

    private void withdrawReview(Referee.Facts facts) {
        facts.reviewed = false;
        say(facts, REVIEWER, "/lgtm cancel");
    }

    private void toggleHold(Referee.Facts facts) {
        boolean wasHeld = facts.hold.isPresent();
        var post = say(facts, REVIEWER, wasHeld ? "/unhold" : "/hold it corupts data");
        facts.hold = Optional.of(post).filter(any -> !wasHeld);
    }

    /** An edit runs no command, so a typo in the command itself is mended before Bowsprit can have seen it. */
    private void editHold(Referee.Facts facts) {
        referee.note("a /hold on #" + facts.pr.number + " is edited");
        if (facts.hold.isPresent()) {
            overTheNetwork(() -> world.act(() -> facts.pr.edit(facts.hold.orElseThrow(), "/hold it corrupts data")));
            return;
        }
        Runnable mend = () -> {
            facts.hold = Optional.of(facts.pr.comment(REVIEWER, "/hodl"));
            facts.pr.edit(facts.hold.orElseThrow(), "/hold");
        };
        if (random.nextBoolean()) {
            world.whileDown(mend);
        } else {
            world.unheard(mend);
        }
    }

    private Post say(Referee.Facts facts, Login who, String text) {
        referee.note(who + " says " + text + " on #" + facts.pr.number);
        var post = facts.pr.comment(who, text);
        world.settle();
        return post;
    }

    private void build(Referee.Facts facts, boolean passes) {
        referee.note("build of #" + facts.pr.number + (passes ? " passes" : " fails"));
        var status = Status.of("build", passes ? Status.State.SUCCESS : Status.State.FAILURE, "");
        world.act(() -> facts.pr.checks().setStatus(REVIEWER, status));
    }

    private void moveBase() {
        referee.note("push to the base");
        world.act(github::pushToBase);
    }

    private void rename() {
        referee.note("the repository is renamed");
        world.act(github::rename);
    }

    /** A trial has a job and an outside build. They mostly end together, and otherwise either may be first. */
    private void endAJob() {
        var builds = github.trials.unbuilt();
        var runs = world.ci.in(JobResult.State.RUNNING);
        if (!builds.isEmpty() && (runs.isEmpty() || random.nextInt(4) > 0)) {
            endBuild(oneOf(builds));
        } else if (!runs.isEmpty()) {
            var run = oneOf(runs);
            mayGoWrong(run);
            endJob(run);
            world.settle();
        }
    }

    private void endJob(Batch run) {
        referee.note("job of " + ScriptedCi.numbersOf(run) + " ends");
        world.ci.end(world.environment(), github.name(), run, referee.passes(run));
    }

    private void endBuild(ModelTrials.Pushed trial) {
        var batch = trial.run().batch();
        if (random.nextInt(16) == 0) {
            referee.note("trial of " + ScriptedCi.numbersOf(batch) + " is deleted");
            github.trials.remove(trial.run().branch());
            return;
        }
        mayGoWrong(batch);
        if (world.ci.in(JobResult.State.RUNNING).contains(batch) && random.nextInt(4) > 0) {
            endJob(batch);
        }
        var state = referee.builds(trial.tree()) ? Status.State.SUCCESS : Status.State.FAILURE;
        referee.note("trial of " + ScriptedCi.numbersOf(batch) + " is built: " + state);
        overTheNetwork(() ->
                world.act(() -> github.checksOn(trial.commit()).setStatus(REVIEWER, Status.of("build", state, ""))));
    }

    private void mayGoWrong(Batch run) {
        if (random.nextInt(run.members().size() > 1 ? 2 : 8) == 0) {
            github.mishaps.add(oneOf(List.of(ModelGitHub.Mishap.values())));
            referee.note("(with " + github.mishaps + ")");
        }
    }

    private void goQuiet() {
        if (!github.troubles.isEmpty()) {
            endTrouble();
        }
        step(this::deliverLate);
        for (var facts : referee.open()) {
            if (random.nextBoolean()) {
                facts.pr.checks().unpassedRuns().forEach(event -> step(() -> passWorkflow(facts, event)));
            }
        }
        // Those that are not ready get their chance to merge wrongly, too.
        for (int round = 0;
                round < QUIET_ROUNDS && (!referee.ready().isEmpty() || isTesting() || hasBranches());
                round++) {
            if (!isTesting()) {
                wait(Duration.ofSeconds(round < 2 ? 10 : round < 12 ? 60 : 600));
                referee.ready().forEach(this::askAgain);
            }
            step(this::endAJob);
        }
    }

    private void passWorkflow(Referee.Facts facts, String event) {
        referee.note("workflow of #" + facts.pr.number + " passes");
        world.act(() -> facts.pr.checks().endRun(event, true));
    }

    /**
     * What grants may rightly come to nothing: an {@code /lgtm} whose order with a push cannot be told, and any command
     * that GitHub refused. People then ask again.
     */
    private void askAgain(Referee.Facts facts) {
        if (!facts.pr.labels.contains(Label.of("lgtm")) && (hadTrouble || facts.pr.commits.size() > 1)) {
            step(() -> review(facts));
        }
        if (facts.pr.labels.contains(Label.of(PoolStory.HOLD)) && hadTrouble) {
            step(() -> say(facts, REVIEWER, "/unhold"));
        }
    }

    private boolean hasBranches() {
        return !hadTrouble && !github.trials.present().isEmpty();
    }

    private boolean isTesting() {
        return !world.ci.in(JobResult.State.RUNNING).isEmpty()
                || !github.trials.unbuilt().isEmpty();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
