package dev.bowsprit.plugins.governance.protection;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.support.prow.BranchProtection;

/** Writes the section {@code branch-protection} to GitHub. */
public final class BranchProtector implements Plugin {
    @Override
    public PluginSpec spec() {
        return PluginSpec.named(
                        "branch-protection",
                        "Protects branches as `config.yaml` says. It is on wherever `bowsprit.branch_protection` enables it.")
                .needs(AppAccess.WRITE_ADMINISTRATION)
                .setting(BranchProtection.SETTING)
                .replacesComponent(
                        "branchprotector",
                        ProtectionReconciler.Settings.FEATURE,
                        loading -> loading.get(ProtectionReconciler.SETTING).plannedScopes())
                .reconciles(ProtectionReconciler.SETTING);
    }
}
