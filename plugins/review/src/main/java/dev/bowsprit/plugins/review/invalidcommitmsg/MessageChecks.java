package dev.bowsprit.plugins.review.invalidcommitmsg;

import dev.bowsprit.api.config.Setting;
import java.util.List;

/** An entry of Prow's {@code invalid_commit_msg} list. */
record MessageChecks(List<Switch> checks) {
    static final Setting<MessageChecks> SETTING = Setting.entryByRepos("invalid_commit_msg", MessageChecks.class);

    static final String CLOSING_KEYWORDS = "issueClosingKeywords";
    static final String FIXUP_PREFIX = "fixupPrefix";

    record Switch(String name, boolean disabled) {
        Switch {
            if (!name.equals(CLOSING_KEYWORDS) && !name.equals(FIXUP_PREFIX)) {
                throw new IllegalArgumentException("a check's name is " + CLOSING_KEYWORDS + " or " + FIXUP_PREFIX);
            }
        }
    }

    boolean isOn(String name) {
        return !checks.contains(new Switch(name, true));
    }
}
