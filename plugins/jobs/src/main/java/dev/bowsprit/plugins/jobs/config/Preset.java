package dev.bowsprit.plugins.jobs.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.OtherKeys;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.config.Yaml;
import java.util.List;
import java.util.Map;

/**
 * Additions to the pods of all jobs that have these labels.
 *
 * @param additions for {@link Pod#presets}
 */
record Preset(Source source, Map<String, String> labels, Json additions) {
    @OtherKeys
    private record Keys(
            Source source,
            Map<String, String> labels,
            List<Json> env,
            List<Json> volumes,
            @Key("volumeMounts") List<Json> volumeMounts,
            List<Json> tolerations) {
        Json additions() {
            var json = Json.MAPPER.createObjectNode();
            env.forEach(item -> json.withArrayProperty("env").add(item.tree()));
            volumes.forEach(item -> json.withArrayProperty("volumes").add(item.tree()));
            volumeMounts.forEach(item -> json.withArrayProperty("volumeMounts").add(item.tree()));
            tolerations.forEach(item -> json.withArrayProperty("tolerations").add(item.tree()));
            PodShape.faultOfPreset(json).ifPresent(source::error);
            return new Json(json.toString());
        }
    }

    /** One with an error stands as a preset that adds nothing. */
    static Preset fromYaml(Yaml yaml) {
        return yaml.as(Keys.class)
                .map(keys -> new Preset(keys.source(), keys.labels(), keys.additions()))
                .orElseGet(() -> new Preset(yaml, Map.of(), new Json("{}")));
    }
}
