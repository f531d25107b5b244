package dev.bowsprit.plugins.jobs.slack;

import dev.bowsprit.api.Finding;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginOptions;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.OtherKeys;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Refused;
import java.util.List;
import java.util.Map;

/** Warns in Slack of pushes that people make by hand. It also posts the messages about runs, for which it need not be listed. */
public final class SlackPlugin implements Plugin {

    private static final String SUBJECT = "Slack";

    /** The keys of {@code slack} that are not read elsewhere. */
    @OtherKeys(unsupported = "mentionchannels")
    record Section() {}

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("slackevents", "Warns in Slack when someone pushes by hand.")
                .flag(SlackApi.TOKEN_FILE, "FILE", "A Slack bot token with the scope chat:write.")
                .flag(SlackApi.ENDPOINT, "URL", "Slack's API; by default https://slack.com/api.")
                .onlyWhere(SlackSettings.FEATURE)
                .replacesComponent("crier (Slack)", SlackSettings.FEATURE, SlackSettings::scopesThatReport)
                .setting(SlackSettings.SETTING)
                .setting(Setting.global("slack", Section.class))
                .setting(PushWarning.SETTING)
                .onPush(PushWarning::of)
                .onDeletion(PushWarning::of)
                .on(SlackOutbox.MESSAGES, (context, message) -> List.of(SlackOutbox.queued(message)))
                .task(SlackOutbox.POST)
                .resource(SlackOutbox.RESOURCE)
                .diagnosesWhere(
                        new Feature<>(
                                SlackSettings.SETTING, slack -> slack.scopes().anyOn()),
                        SlackPlugin::checkToken);
    }

    static List<Finding> checkToken(PluginOptions options) {

        var remedy =
                "Put a bot token with the scope chat:write into a file, and name it with " + SlackApi.TOKEN_FILE + ".";
        var file = SlackApi.tokenFileIn(options);
        if (file.isEmpty()) {
            return List.of(Finding.error(SUBJECT, "it is enabled, but there is no token", remedy));
        }
        try {
            var self = new SlackApi(options, file.get()).call("auth.test", Map.of());
            return List.of(Finding.ok(
                    SUBJECT,
                    "posts as %s in %s"
                            .formatted(
                                    self.path("user").asText(),
                                    self.path("team").asText())));
        } catch (Refused refused) {
            return List.of(Finding.error(SUBJECT, String.valueOf(refused.getMessage()), remedy));
        }
    }
}
