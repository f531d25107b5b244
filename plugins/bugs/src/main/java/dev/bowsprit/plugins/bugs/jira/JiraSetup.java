package dev.bowsprit.plugins.bugs.jira;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.plugins.bugs.jira.client.JiraClient;
import dev.bowsprit.plugins.bugs.jira.client.JiraConventions;
import dev.bowsprit.plugins.bugs.jira.client.JiraServer;
import dev.bowsprit.plugins.bugs.jira.client.JiraSettings;
import dev.bowsprit.plugins.bugs.jira.client.JiraSite;
import dev.bowsprit.plugins.bugs.jira.client.SiteCheck;
import dev.bowsprit.plugins.bugs.rules.TrackerSetup;
import dev.bowsprit.plugins.bugs.tracker.Tracker;
import dev.bowsprit.plugins.bugs.tracker.TrackerConventions;

/** Jira's part in the workflow. */
public record JiraSetup() implements TrackerSetup {
    /** What both Jira plugins declare. */
    public static PluginSpec withSite(PluginSpec spec) {
        return JiraServer.withFlags(spec)
                .onlyWhere(new Feature<>(JiraSettings.SETTING, JiraSettings::enabled))
                .resource(JiraSite.RESOURCE);
    }

    @Override
    public PluginSpec addTo(PluginSpec spec) {
        return withSite(spec)
                .flag(
                        JiraConfig.FLAG,
                        "FILE",
                        "The rules of the jira-lifecycle plugin. Without it, any issue that exists is valid.")
                .diagnoses(options -> SiteCheck.of(options)
                        .findings(options.everySetting(JiraSettings.SETTING).stream()
                                .filter(JiraSettings::enabled)
                                .toList()))
                .explains(
                        JiraConventions.REFERENCE,
                        "The issues in the title exist, or the title says that it needs none.")
                .explains(
                        JiraConventions.WAIVER,
                        "Add it by hand to waive the rules on the bugs that this one depends on.");
    }

    @Override
    public TrackerConventions conventions() {
        return new JiraConventions();
    }

    @Override
    public Tracker tracker(Context context) {
        return new JiraClient(
                context.use(JiraSite.RESOURCE),
                context.setting(JiraSettings.SETTING),
                () -> context.environment().memory());
    }

    @Override
    public Setting<JiraConfig> branchConfig() {
        return JiraConfig.SETTING;
    }

    @Override
    public Setting<JiraSettings> settings() {
        return JiraSettings.SETTING;
    }
}
