package dev.bowsprit.api;

import dev.bowsprit.api.spi.Declaration;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Slow or many-step work, stored until it is done and run apart from commands. A task may act, and may run again
 * after a failure or a crash, so it looks before it creates anything.
 *
 * <p>{@link RetryLater} repeats it with back-off for up to a day. Any other exception repeats it twice. Then it is
 * parked.
 */
public final class Task<I> implements Declaration {
    /** Runs when Bowsprit gives up on a task and parks it. */
    @FunctionalInterface
    public interface Failure<I> {
        /** Returns signals that tell people. The reason may go into a comment once {@code Markdown} has escaped it. */
        List<Effect> report(TaskContext context, I input, String reason);
    }

    private final String name;
    private final Class<I> inputType;
    private final BiFunction<TaskContext, I, List<Effect>> body;
    private final Failure<I> failure;
    private final boolean runsIfOff;

    private Task(
            String name,
            Class<I> inputType,
            BiFunction<TaskContext, I, List<Effect>> body,
            Failure<I> failure,
            boolean runsIfOff) {
        this.name = name;
        this.inputType = inputType;
        this.body = body;
        this.failure = failure;
        this.runsIfOff = runsIfOff;
    }

    /**
     * Declares a task.
     *
     * @param name unique within the plugin; stored with waiting tasks, so keep it
     * @param inputType stored as described under {@link Memory}
     * @param body returns signals to send and further tasks to start
     */
    public static <I> Task<I> of(String name, Class<I> inputType, BiFunction<TaskContext, I, List<Effect>> body) {
        return new Task<>(name, inputType, body, (context, input, reason) -> List.of(), false);
    }

    public Task<I> onFailure(Failure<I> report) {
        return new Task<>(name, inputType, body, report, runsIfOff);
    }

    /** Has it run also where its plugin has been turned off, to remove what the plugin left. Other tasks are dropped there. */
    public Task<I> evenIfOff() {
        return new Task<>(name, inputType, body, failure, true);
    }

    public boolean runsIfOff() {
        return runsIfOff;
    }

    public String name() {
        return name;
    }

    public Class<I> inputType() {
        return inputType;
    }

    public BiFunction<TaskContext, I, List<Effect>> body() {
        return body;
    }

    public Failure<I> failure() {
        return failure;
    }
}
