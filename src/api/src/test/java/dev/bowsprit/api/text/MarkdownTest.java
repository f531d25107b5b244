package dev.bowsprit.api.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class MarkdownTest {
    @Test
    void plainTextNeitherMentionsNorMarksUpNorCommands() {
        assertThat(Markdown.plain("/lgtm\r\n@bob <!-- x --> *#1*"))
                .isEqualTo("\\/lgtm @\u200bbob &lt;!-- x --&gt; \\*#\u200b1\\*");
    }

    @Test
    void aCodeSpanCannotBeClosedFromInside() {
        assertThat(Markdown.code("`a``b\n/hold")).isEqualTo("``` `a``b /hold ```");
    }

    @Test
    void aBlockCannotBeClosedFromInside() {
        assertThat(Markdown.block("diff", "```\r/lgtm\n<!-- x -->"))
                .isEqualTo("````diff\n```\n /lgtm\n<\u200b!-- x -->\n````");
    }

    @Test
    void shorteningKeepsCharactersWhole() {
        assertThat(Markdown.shortened("a😀😀", 3)).isEqualTo("a…");
        assertThat(Markdown.shortened("abc", 3)).isEqualTo("abc");
    }

    @Test
    void aSeriesReadsAsASentence() {
        assertThat(Markdown.series(List.of("a"), "or")).isEqualTo("a");
        assertThat(Markdown.series(List.of("a", "b", "c"), "or")).isEqualTo("a, b or c");
    }
}
