package dev.bowsprit.web.dashboard.display;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.parser.delimiter.DelimiterProcessor;
import org.commonmark.parser.delimiter.DelimiterRun;
import org.commonmark.renderer.html.HtmlRenderer;

/** Draws the demo's comments roughly as GitHub would. Of their own HTML, only a few tags without attributes stay. */
public final class CommentHtml {
    private static final Pattern HIDDEN = Pattern.compile("(?s)<!--.*?(-->|\\z)");
    private static final Pattern HARMLESS =
            Pattern.compile("(?i)&lt;(/?(?:details|summary|a|b|i|s|em|strong|del|sub|sup|br|code|kbd)) ?/?&gt;");
    private static final Pattern ANCHOR = Pattern.compile("(?i)<a\\s[^<>]*+>");
    private static final Pattern OWN_PATH = Pattern.compile("/\\w[\\w./#?=-]*");
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .customDelimiterProcessor(new Strikethrough())
            .build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(List.of(TablesExtension.create()))
            .softbreak("<br>")
            .attributeProviderFactory(context -> (node, tag, attributes) -> unlink(node, attributes))
            .build();

    private CommentHtml() {}

    public static String of(String markdown) {
        var document = PARSER.parse(markdown);
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(HtmlBlock html) {
                html.setLiteral(sanitized(html.getLiteral()));
            }

            @Override
            public void visit(HtmlInline html) {
                html.setLiteral(sanitized(html.getLiteral()));
            }
        });
        return RENDERER.render(document);
    }

    private static String sanitized(String html) {
        var shown = ANCHOR.matcher(HIDDEN.matcher(html).replaceAll("")).replaceAll("<a>");
        return HARMLESS.matcher(Formats.escaped(shown)).replaceAll("<$1>");
    }

    /** Nothing leads out of the demo. */
    private static void unlink(Node node, Map<String, String> attributes) {
        if (node instanceof Image) {
            attributes.remove("src");
        } else if (node instanceof Link link
                && !OWN_PATH.matcher(link.getDestination()).matches()) {
            attributes.remove("href");
        }
    }

    private static final class Strikethrough implements DelimiterProcessor {
        @Override
        public char getOpeningCharacter() {
            return '~';
        }

        @Override
        public char getClosingCharacter() {
            return '~';
        }

        @Override
        public int getMinLength() {
            return 2;
        }

        @Override
        public int process(DelimiterRun opening, DelimiterRun closing) {
            if (opening.length() < 2 || closing.length() < 2) {
                return 0;
            }
            opening.getOpener().insertAfter(tag("<del>"));
            closing.getCloser().insertBefore(tag("</del>"));
            return 2;
        }

        private static Node tag(String html) {
            var node = new HtmlInline();
            node.setLiteral(html);
            return node;
        }
    }
}
