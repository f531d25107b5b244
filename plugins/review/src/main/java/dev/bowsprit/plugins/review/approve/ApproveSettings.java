package dev.bowsprit.plugins.review.approve;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Setting;

/** An entry of Prow's {@code approve} list. */
record ApproveSettings(
        boolean requireSelfApproval,
        boolean lgtmActsAsApprove,
        boolean ignoreReviewState,
        boolean issueRequired,
        @Key("commandHelpLink") String commandHelpLink,
        String prProcessLink) {
    static final Setting<ApproveSettings> SETTING = Setting.entryByRepos("approve", ApproveSettings.class);

    ApproveSettings {
        if (commandHelpLink.isBlank()) {
            commandHelpLink = "https://go.k8s.io/bot-commands";
        }
        if (prProcessLink.isBlank()) {
            prProcessLink = "https://git.k8s.io/community/contributors/guide/owners.md#the-code-review-process";
        }
    }

    /**
     * The keys under {@code bowsprit.approve}.
     *
     * @param expireOnPush whether an approval counts only for the code that it was given on
     * @param restrictManualLabel whether a label set by hand counts only from someone who can approve every file
     */
    record Own(boolean expireOnPush, boolean restrictManualLabel) {
        static final Setting<Own> SETTING = Setting.own("approve", Own.class);
    }
}
