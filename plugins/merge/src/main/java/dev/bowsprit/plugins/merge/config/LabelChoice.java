package dev.bowsprit.plugins.merge.config;

import dev.bowsprit.api.config.Yaml;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import java.util.List;
import java.util.stream.Stream;

/** An entry such as {@code a,b}, which either label meets. */
public record LabelChoice(List<Label> labels) {
    static LabelChoice fromYaml(Yaml yaml) {
        return new LabelChoice(Stream.of(yaml.text().split(",", -1))
                .map(String::strip)
                .map(Label::of)
                .toList());
    }

    public boolean isMetBy(ItemSummary pr) {
        return labels.stream().anyMatch(pr::has);
    }
}
