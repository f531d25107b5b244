package dev.bowsprit.plugins.jobs.ci;

import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import java.util.Optional;

/** An entry of Prow's {@code triggers} list. The keys that say who is trusted reach plugins through {@code isTrusted}. */
public record TriggerSettings(
        boolean ignoreOkToTest, boolean triggerGithubWorkflows, String joinOrgUrl, OrgInvite orgInvite) {
    public static final Setting<TriggerSettings> SETTING = Setting.entryByRepos("triggers", TriggerSettings.class);
    public static final Label OK_TO_TEST = Label.of("ok-to-test");

    public record OrgInvite(Prominent prominent) {}

    /** The invitation for an author who has had several pull requests merged. */
    public record Prominent(boolean disabled, Optional<Integer> mergedPrThreshold, String message) {}

    /**
     * The keys under {@code bowsprit.trigger}.
     *
     * @param greetUntrusted whether an untrusted author is greeted even where there are no presubmits
     * @param trustExpiresOnPush whether {@code ok-to-test} holds only for the commit that it was given on
     */
    public record Own(boolean greetUntrusted, boolean trustExpiresOnPush) {
        public static final Setting<Own> SETTING = Setting.own("trigger", Own.class);
    }
}
