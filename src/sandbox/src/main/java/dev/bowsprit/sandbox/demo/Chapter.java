package dev.bowsprit.sandbox.demo;

/** One part of the story. People act, the chapter says what it expects, and the transcript writes itself. */
interface Chapter {
    String title();

    /** Sets up repositories and configuration. All chapters do so before Bowsprit starts. */
    default void prepare(Scene scene) {}

    void play(Scene scene);
}
