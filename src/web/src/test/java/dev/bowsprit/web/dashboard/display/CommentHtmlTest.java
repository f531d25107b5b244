package dev.bowsprit.web.dashboard.display;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommentHtmlTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script>alert(1)</script>",
                "text <img src=x onerror=alert(1)>",
                "<details ontoggle=alert(1) open>",
                "<scr<!-- -->ipt>alert(1)</script>",
                "[link](javascript:alert(1))",
                "[link](//other.example)",
                "<a href='//other.example' onclick=alert(1)>link</a>",
                "![image](https://other.example/a.png)"
            })
    void nothingRunsOrLeadsAway(String markdown) {
        assertThat(CommentHtml.of(markdown)).doesNotContainPattern("<script|<\\w+ [^>]*\\b(on\\w+|href|src)=");
    }

    @Test
    void strikesAndAnchorsAreNotShownRaw() {
        assertThat(CommentHtml.of("~~**done**~~ ~ <a href=\"https://other.example\">bob</a>"))
                .isEqualTo("<p><del><strong>done</strong></del> ~ <a>bob</a></p>\n");
        assertThat(CommentHtml.of("a<br/><A HREF=x><kbd>b</kbd></A>")).doesNotContain("&lt;");
    }

    @Test
    void whatTheBotWritesKeepsItsShape() {
        var html = CommentHtml.of("""
                <details><summary>More</summary>

                | Branch |
                |---|
                | [main](/pools) |

                </details>
                <!-- marker -->
                """);

        assertThat(html)
                .contains("<details><summary>More", "<td><a href=\"/pools\">")
                .doesNotContain("marker");
    }
}
