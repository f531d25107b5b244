package dev.bowsprit.plugins.jobs.ci;

import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.withSettings;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.config.JobConfig;
import dev.bowsprit.plugins.jobs.config.storage.StorageSettings;
import dev.bowsprit.plugins.jobs.output.OutputLimits;
import dev.bowsprit.sandbox.Story;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The jobs of one process, on the real store of a story. The test says whether it leads and can write. */
final class Replica implements AutoCloseable {
    final AtomicInteger entriesRead = new AtomicInteger();
    final ScriptedRunner runner;
    final JobServices services;
    volatile boolean leads;
    volatile boolean canWrite = true;
    volatile boolean canPublish = true;
    volatile Predicate<Optional<RepoName>> served = repo -> true;

    Replica(Story story) {
        this(story, "disk", Map.of(RunnerFlag.FLAG, "scripted"));
    }

    /** @param disk names its data folder */
    Replica(Story story, String disk, Map<String, String> flags) {
        var real = story.report(Environment.class);
        var environment =
                mock(Environment.class, withSettings().stubOnly().defaultAnswer(call -> switch (call.getMethod()
                        .getName()) {
                    case "isLeader" -> leads;
                    case "serves" -> served.test(call.getArgument(0));
                    case "flag" -> Optional.ofNullable(flags.get(call.<String>getArgument(0)));
                    case "dataDirectory" -> real.dataDirectory().resolve(disk);
                    case "memory" -> watched(real.memory(), () -> canWrite);
                    case "leaderMemory" -> watched(real.memory(), () -> canWrite && leads);
                    case "publish" -> {
                        if (!canPublish) {
                            throw new RetryLater("not stored");
                        }
                        yield call.getMethod().invoke(real, call.getRawArguments());
                    }
                    default -> call.getMethod().invoke(real, call.getRawArguments());
                }));
        runner = new ScriptedRunner(story);
        services = new JobServices(environment, any -> Optional.of(runner));
    }

    /** A story in which nothing else schedules. */
    static Story story() {
        return Story.of(() -> PluginSpec.named("host", "Lends its memory.")
                .setting(JobConfig.SETTING)
                .setting(OutputLimits.SETTING)
                .setting(StorageSettings.SETTING)
                .reports(Environment.class, own -> own));
    }

    @Override
    public void close() {
        services.close();
    }

    private Memory watched(Memory memory, BooleanSupplier writable) {
        return mock(Memory.class, call -> {
            if (call.getMethod().getReturnType() == void.class && !writable.getAsBoolean()) {
                throw new RetryLater("not stored");
            }
            Object result = call.getMethod().invoke(memory, call.getArguments());
            entriesRead.addAndGet(result instanceof Map<?, ?> entries ? entries.size() : 1);
            return result;
        });
    }
}
