package dev.bowsprit.plugins.jobs.output;

import dev.bowsprit.api.report.Runs;
import dev.bowsprit.api.text.Markdown;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the failed cases in JUnit XML. The files come from jobs, so document types and entities are never read. */
final class JUnitReports {
    private static final Logger LOG = LoggerFactory.getLogger(JUnitReports.class);
    private static final Pattern FILE_NAME = Pattern.compile("(?i)(junit|TEST-).*\\.xml");
    private static final long MAX_FILE_BYTES = 32 << 20;
    private static final int MAX_FAILURES = 200;
    private static final int MAX_NAME = 300;
    private static final int MAX_MESSAGE = 1000;

    private final Set<Runs.FailedTest> failures = new LinkedHashSet<>();

    private JUnitReports() {}

    /** A file that breaks off still yields the cases before the break. */
    static List<Runs.FailedTest> failuresIn(List<Path> artifacts) {
        var reports = new JUnitReports();
        artifacts.stream()
                .filter(file ->
                        FILE_NAME.matcher(String.valueOf(file.getFileName())).matches())
                .filter(file -> file.toFile().length() <= MAX_FILE_BYTES)
                .forEach(reports::read);
        return List.copyOf(reports.failures);
    }

    private void read(Path file) {
        var factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", 100);
        try (var in = new BufferedInputStream(Files.newInputStream(file))) {
            read(factory.createXMLStreamReader(in));
        } catch (IOException | XMLStreamException e) {
            LOG.debug("{} is not JUnit XML: {}", file, e.toString());
        }
    }

    private void read(XMLStreamReader xml) throws XMLStreamException {
        var name = "";
        while (xml.hasNext() && failures.size() < MAX_FAILURES) {
            if (xml.next() != XMLStreamConstants.START_ELEMENT) {
                continue;
            }
            var element = xml.getLocalName();
            if (element.equals("testcase")) {
                name = nameOf(xml);
            } else if (element.equals("testsuite")) {
                name = "";
            } else if (!name.isEmpty() && (element.equals("failure") || element.equals("error"))) {
                failures.add(new Runs.FailedTest(
                        name, Markdown.shortened(messageOf(xml).strip(), MAX_MESSAGE)));
                name = "";
            }
        }
    }

    private static String nameOf(XMLStreamReader testCase) {
        var name = Stream.of(attribute(testCase, "classname"), attribute(testCase, "name"))
                .filter(part -> !part.isBlank())
                .collect(Collectors.joining("."));
        return Markdown.shortened(name, MAX_NAME);
    }

    private static String messageOf(XMLStreamReader failure) throws XMLStreamException {
        var message = new StringBuilder(attribute(failure, "message"));
        if (message.isEmpty()) {
            while (message.length() < MAX_MESSAGE && failure.next() == XMLStreamConstants.CHARACTERS) {
                message.append(failure.getText());
            }
        }
        return message.toString();
    }

    private static String attribute(XMLStreamReader xml, String name) {
        return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
    }
}
