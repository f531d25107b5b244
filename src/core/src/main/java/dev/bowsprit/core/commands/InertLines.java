package dev.bowsprit.core.commands;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;

/**
 * Finds the lines that begin inside code or an HTML quotation. Lines quoted with {@code >} need no finding, since they
 * do not begin with a slash.
 */
final class InertLines {
    /** Without HTML blocks, a fence right under {@code <details>} is still a fence. */
    private static final Parser MARKDOWN = Parser.builder()
            .enabledBlockTypes(Set.of(
                    BlockQuote.class,
                    FencedCodeBlock.class,
                    Heading.class,
                    IndentedCodeBlock.class,
                    ListBlock.class,
                    ThematicBreak.class))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .maxOpenBlockParsers(100)
            .build();

    private static final Pattern TAG = Pattern.compile("<(/?)(pre|blockquote|code)[\\s>]", Pattern.CASE_INSENSITIVE);

    private record OpenTag(String name, int line) {}

    private final BitSet lines = new BitSet();
    private final Deque<OpenTag> open = new ArrayDeque<>();

    private InertLines() {}

    /** The lines' indexes, from 0. */
    static BitSet of(String markdown) {
        var inert = new InertLines();
        var document = MARKDOWN.parse(markdown);
        for (Node node = document; node != null; node = following(node)) {
            inert.visit(node);
        }
        // A stray <code> in prose is common and hides nothing; an unclosed block runs to the end.
        inert.open.stream()
                .filter(tag -> !tag.name().equals("code"))
                .forEach(tag -> inert.lines.set(tag.line() + 1, markdown.length() + 1));
        return inert.lines;
    }

    private void visit(Node node) {
        var spans = node.getSourceSpans();
        if (node instanceof FencedCodeBlock || node instanceof Code) {
            spans.stream().skip(1).map(SourceSpan::getLineIndex).forEach(lines::set);
        } else if (node instanceof HtmlInline html && !spans.isEmpty()) {
            visitTag(TAG.matcher(html.getLiteral()), spans.get(0).getLineIndex());
        }
    }

    private void visitTag(Matcher tag, int line) {
        if (!tag.lookingAt()) {
            return;
        }
        var name = tag.group(2).toLowerCase(Locale.ROOT);
        if (tag.group(1).isEmpty()) {
            open.push(new OpenTag(name, line));
        } else if (open.stream().anyMatch(opened -> opened.name().equals(name))) {
            var opened = open.pop();
            while (!opened.name().equals(name)) {
                opened = open.pop();
            }
            lines.set(opened.line() + 1, line + 1);
        }
    }

    /** The next node in document order. Nesting is the writer's choice, so this must not recurse. */
    private static @Nullable Node following(Node node) {
        if (node.getFirstChild() != null) {
            return node.getFirstChild();
        }
        Node ancestor = node;
        while (ancestor != null && ancestor.getNext() == null) {
            ancestor = ancestor.getParent();
        }
        return ancestor == null ? null : ancestor.getNext();
    }
}
