package dev.bowsprit.app.released;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.app.Console;
import dev.bowsprit.app.Main;
import dev.bowsprit.core.Plugins;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/** What operators type, a line each. */
final class Names {
    private static final Pattern FLAG = Pattern.compile("(?m)^ {2,6}(?:-\\w, )?(--[\\w.-]+)");

    private Names() {}

    static Stream<String> ofFlags() {
        return Stream.of(Main.class.getAnnotation(Command.class).subcommands())
                .map(command -> command.getAnnotation(Command.class).name())
                .flatMap(Names::flagsOf);
    }

    /** Of Prow's keys, whose spelling is not ours to change, only the sections. */
    static Stream<String> ofKeys() {
        return Plugins.installed().stream()
                .flatMap(plugin -> Stream.concat(Stream.of("plugin " + plugin.name()), keysOf(plugin)));
    }

    private static Stream<String> flagsOf(String command) {
        var console = new Console();
        console.run(command, "--help");
        return FLAG.matcher(console.out()).results().map(flag -> command + " " + flag.group(1));
    }

    private static Stream<String> keysOf(PluginSpec plugin) {
        return plugin.declared(Declaration.Configured.class).stream()
                .<Setting<?>>map(Declaration.Configured::setting)
                .filter(setting ->
                        setting.derivation().isEmpty() && !setting.key().isEmpty())
                .flatMap(setting -> setting.key().startsWith("bowsprit.")
                        ? keysUnder(setting.key(), setting.type())
                        : Stream.of(setting.key()));
    }

    private static Stream<String> keysUnder(String path, Type type) {
        if (type instanceof ParameterizedType container) {
            return Stream.of(container.getActualTypeArguments()).flatMap(element -> keysUnder(path, element));
        }
        return type instanceof Class<?> record
                        && record.isRecord()
                        && (record == Feature.Switch.class || !record.getName().contains(".api."))
                ? Stream.of(record.getRecordComponents())
                        .flatMap(part -> keysUnder(path + "." + keyOf(part), part.getGenericType()))
                : Stream.of(path.replace("..", "."));
    }

    private static String keyOf(RecordComponent part) {
        return Optional.ofNullable(part.getAnnotation(Key.class))
                .map(Key::value)
                .orElseGet(() -> part.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT));
    }
}
