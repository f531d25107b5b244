package dev.bowsprit.plugins.review.hold;

import dev.bowsprit.api.config.Setting;

/**
 * The keys under {@code bowsprit.hold}.
 *
 * @param restrictCancel whether it takes a trusted user to lift somebody else's hold
 */
record HoldSettings(boolean restrictCancel) {
    static final Setting<HoldSettings> SETTING = Setting.own("hold", HoldSettings.class);
}
