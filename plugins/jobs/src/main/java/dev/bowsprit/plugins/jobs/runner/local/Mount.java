package dev.bowsprit.plugins.jobs.runner.local;

import java.nio.file.Path;

/** A file or folder of this machine, and where a sandboxed job finds it. */
record Mount(Path source, String target, boolean writable) {}
