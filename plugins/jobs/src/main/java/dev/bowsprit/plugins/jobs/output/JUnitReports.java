package dev.bowsprit.plugins.jobs.output;

import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.storage.upload.ArtifactName;
import dev.bowsprit.support.report.Runs;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.util.StreamReaderDelegate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the failed cases in JUnit XML. The files come from jobs, so document types and entities are never read, and what
 * the parser would hold in memory is limited: each tag or comment, and the names that it has met.
 */
public final class JUnitReports {
    private static final Logger LOG = LoggerFactory.getLogger(JUnitReports.class);
    public static final long MAX_FILE_BYTES = 32 << 20;
    private static final int MAX_TOKEN_BYTES = 2 << 20;
    private static final int MAX_XML_NAMES = 1000;
    private static final int MAX_ALL_MESSAGES = 400_000;
    private static final int MAX_NAME = 300;
    private static final int MAX_SUMMARY = 1000;
    private static final int MAX_MESSAGE = 2000;

    /** XML cannot hold a colour's escape character, so Go writes U+FFFD for it, and pytest its number. */
    private static final Pattern COLOUR = Pattern.compile("(?:\\e|\\uFFFD|#x1B)\\[[0-9;]{0,40}m");

    /** More is read than is kept, so that a secret is not cut before it is masked. */
    private static final int MAX_READ = 16_000;

    private final UnaryOperator<String> mask;

    /** By name and a hash of the message, since two files may report the same case. */
    private final Map<String, Runs.FailedTest> failures = new LinkedHashMap<>();

    private int keptCharacters;

    private JUnitReports(UnaryOperator<String> mask) {
        this.mask = mask;
    }

    /** A file that breaks off or passes a limit still yields the cases before that. One run is read at a time. */
    public static synchronized List<Runs.FailedTest> failuresIn(List<Path> artifacts, UnaryOperator<String> mask) {
        var reports = new JUnitReports(mask);
        artifacts.stream()
                .filter(file -> ArtifactName.isJUnit(String.valueOf(file.getFileName())))
                .filter(file -> file.toFile().length() <= MAX_FILE_BYTES)
                .forEach(reports::read);
        return List.copyOf(reports.failures.values());
    }

    private void read(Path file) {
        var factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", 100);
        factory.setProperty("jdk.xml.cdataChunkSize", 8192);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        try (var in = new BoundedInput(Files.newInputStream(file))) {
            read(new BoundedReader(factory.createXMLStreamReader(in), in));
        } catch (IOException | XMLStreamException | RuntimeException e) {
            // The JDK's parser reports some broken document types with an unchecked exception.
            LOG.debug("{} is not JUnit XML: {}", file, e.toString());
        }
    }

    private void read(XMLStreamReader xml) throws XMLStreamException {
        var name = "";
        while (xml.hasNext() && failures.size() < Runs.FailedTest.MOST) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            var element = xml.getLocalName();
            if (element.equals("testcase")) {
                name = nameOf(xml);
            } else if (element.equals("testsuite")) {
                name = "";
            } else if (!name.isEmpty() && (element.equals("failure") || element.equals("error"))) {
                var message = messageOf(xml);
                var shown = keptCharacters < MAX_ALL_MESSAGES ? kept(message, MAX_MESSAGE) : "";
                if (failures.putIfAbsent(name + " " + message.hashCode(), new Runs.FailedTest(name, shown)) == null) {
                    keptCharacters += shown.length();
                }
                name = "";
            }
        }
    }

    private String nameOf(XMLStreamReader testCase) {
        var name = Stream.of(attribute(testCase, "classname"), attribute(testCase, "name"))
                .filter(part -> !part.isBlank())
                .collect(Collectors.joining("."));
        return kept(name, MAX_NAME);
    }

    /** Control characters go, since each would take six in the store. */
    private String kept(String text, int length) {
        var masked = mask.apply(COLOUR.matcher(text.substring(0, Math.min(text.length(), MAX_READ)))
                .replaceAll(""));
        return Markdown.shortened(masked.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "").strip(), length);
    }

    /** The summary, then the body. Go's tools give every failure the summary "Failed", and say the rest in the body. */
    private String messageOf(XMLStreamReader failure) throws XMLStreamException {
        var summary = attribute(failure, "message").strip();
        var text = new StringBuilder();
        while (text.length() < MAX_READ && failure.next() == XMLStreamConstants.CHARACTERS) {
            text.append(failure.getText());
        }
        var body = text.toString().strip();
        boolean addsNothing = body.startsWith(summary) || (summary.equals("Failed") && !body.isEmpty());
        return addsNothing ? body : kept(summary, body.isEmpty() ? MAX_MESSAGE : MAX_SUMMARY) + "\n" + body;
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }

    /** Fails once too much has been read since the last refill. */
    private static final class BoundedInput extends FilterInputStream {
        private int left = MAX_TOKEN_BYTES;

        BoundedInput(InputStream in) {
            super(in);
        }

        void refill() {
            left = MAX_TOKEN_BYTES;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int count = in.read(bytes, offset, length);
            left -= count;
            if (left < 0) {
                throw new IOException("a tag or comment is too long");
            }
            return count;
        }
    }

    private static final class BoundedReader extends StreamReaderDelegate {
        private final BoundedInput input;
        private final Set<String> names = new HashSet<>();

        BoundedReader(XMLStreamReader xml, BoundedInput input) {
            super(xml);
            this.input = input;
        }

        @Override
        public int next() throws XMLStreamException {
            input.refill();
            int event = super.next();
            if (event == START_ELEMENT) {
                names.add(getLocalName());
                IntStream.range(0, getAttributeCount())
                        .forEach(i -> names.add(getAttributePrefix(i) + getAttributeLocalName(i)));
            } else if (event == PROCESSING_INSTRUCTION) {
                names.add(getPITarget());
            }
            if (names.size() > MAX_XML_NAMES) {
                throw new XMLStreamException("too many different names");
            }
            return event;
        }
    }
}
