package dev.bowsprit.api;

import dev.bowsprit.api.github.Actions;

/** What a task can read and do. Its writes to {@link #repositoryMemory} are stored at once, as checkpoints. */
public interface TaskContext extends Context {
    /** Acts on the repository. In a dry run, the first action that would create something ends the task. */
    Actions actions();

    /** This plugin's memory of an item, as its last turn left it. Only turns may change it. */
    Memory memoryOf(int number);

    /** Sends signals and starts tasks now, whatever becomes of this run. */
    void publish(Effect... effects);

    /** Adds a line to the journal, such as a write to another system. */
    void note(String line);

    /** Which try this is, from 1. */
    int attempt();
}
