package dev.bowsprit.plugins.governance.labels;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;

/** Defines the labels of the file that {@code --label-config} names. */
public final class LabelSync implements Plugin {
    @Override
    public PluginSpec spec() {
        return PluginSpec.named(
                        "label-sync",
                        "Creates, renames and retires labels as `labels.yaml` says. It is on wherever `bowsprit.label_sync` enables it.")
                .flag(LabelFile.FLAG, "FILE", "The labels.yaml of Prow's label_sync, if there is one.")
                .setting(LabelFile.SETTING)
                .replacesComponent(
                        "label_sync",
                        LabelReconciler.Settings.FEATURE,
                        loading -> loading.get(LabelReconciler.SETTING).scopesWithLabels())
                .reconciles(LabelReconciler.SETTING);
    }
}
