package dev.bowsprit.web.dashboard.display;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.bowsprit.support.report.Runs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogExcerptTest {
    private static final String LOG = "first\n" + "noise\n".repeat(180_000) + "last\n";

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void theEndIsFoundHoweverWellTheLogIsCompressed(int ratio) {
        var end = LogExcerpt.endOf(runWithLogOfSize(LOG.length() / ratio));

        assertThat(end.part().text())
                .isEqualTo(LOG.substring((int) end.start()))
                .hasSizeBetween(256 << 10, 512 << 10);
        assertThat(end.hasLater()).isFalse();
        assertThat(end.isLive()).isFalse();
    }

    @Test
    void escapesGoAndFailuresAreMarked() {
        var written =
                "\033[1;31m--- FAIL\033(B\033[m: <a>\r\n1%\r99%\033[2K\017\n\033]8;;http://x\033\\link\033]0;title\007 0 errors\n";

        assertThat(LogText.html(LogText.plain(written)))
                .isEqualTo("<mark>--- FAIL: &lt;a&gt;</mark>\n99%\nlink 0 errors\n");
    }

    @ParameterizedTest
    @CsvSource({
        "AssertionError: 1 != 2, true",
        "java.lang.NullPointerException, true",
        "npm ERR! code 1, true",
        "Tests: 10 failed, true",
        "Tests: 0 failed, false",
        "=== RUN TestErrorHandling, false"
    })
    void theFailuresOfCommonToolsAreMarked(String line, boolean isMarked) {
        assertThat(LogText.html(line)).isEqualTo(isMarked ? "<mark>" + line + "</mark>" : line);
    }

    private static Runs.Viewed runWithLogOfSize(long stored) {
        var run = mock(Runs.Viewed.class);
        when(run.logSize()).thenReturn(stored);
        when(run.log(anyLong(), anyInt())).thenAnswer(call -> {
            int start = call.<Long>getArgument(0).intValue();
            int end = Math.min(LOG.length(), start + call.<Integer>getArgument(1));
            return new Runs.Log(LOG.substring(start, end), end, end == LOG.length());
        });
        return run;
    }
}
