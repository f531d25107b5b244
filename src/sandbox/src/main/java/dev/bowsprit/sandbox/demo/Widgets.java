package dev.bowsprit.sandbox.demo;

/** The code that the people in the story work on. */
final class Widgets {
    static final String UPLOAD = "net/upload.go";

    private Widgets() {}

    static String upload(int attempts, int timeoutSeconds) {
        return """
                package net

                import "time"

                const (
                \tattempts = %d
                \ttimeout  = %d * time.Second
                )
                """.formatted(attempts, timeoutSeconds);
    }
}
