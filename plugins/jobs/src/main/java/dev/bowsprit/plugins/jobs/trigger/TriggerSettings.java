package dev.bowsprit.plugins.jobs.trigger;

import dev.bowsprit.api.config.Setting;

/** An entry of Prow's {@code triggers} list. The keys that say who is trusted reach plugins through {@code isTrusted}. */
record TriggerSettings(boolean ignoreOkToTest, boolean triggerGithubWorkflows, String joinOrgUrl) {
    static final Setting<TriggerSettings> SETTING = Setting.entryByRepos("triggers", TriggerSettings.class);

    /**
     * The keys under {@code bowsprit.trigger}.
     *
     * @param greetUntrusted whether an untrusted author's pull request gets a greeting and {@code needs-ok-to-test}
     * @param trustExpiresOnPush whether {@code ok-to-test} holds only for the commit that it was given on
     */
    record Own(boolean greetUntrusted, boolean trustExpiresOnPush) {
        static final Setting<Own> SETTING = Setting.own("trigger", Own.class);
    }
}
