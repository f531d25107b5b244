package dev.bowsprit.plugins.review.needsrebase;

import dev.bowsprit.api.config.Setting;
import java.time.Duration;
import java.util.Optional;

/**
 * The keys under {@code bowsprit.needs_rebase}.
 *
 * @param checkEvery how often all open pull requests are surveyed; zero for never
 * @param ignoreComments whether a comment is no cause to look
 */
record RebaseSettings(Optional<Duration> checkEvery, boolean ignoreComments) {
    static final Setting<RebaseSettings> SETTING = Setting.own("needs_rebase", RebaseSettings.class);

    Optional<Duration> period() {
        return Optional.of(checkEvery.orElse(Duration.ofDays(1))).filter(period -> period.compareTo(Duration.ZERO) > 0);
    }
}
