package dev.bowsprit.plugins.jobs.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.plugins.jobs.runner.RunOutcome;
import dev.bowsprit.support.report.Runs;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JUnitReportsTest {
    private static final String FIRST = "<testsuite><testcase name='first'><failure/></testcase>";
    private static final String LAST = "<testcase name='last'><failure/></testcase></testsuite>";

    private final List<Runs.FailedTest> found = new ArrayList<>();
    private final Path root;
    private final RunRecorder recording;

    JUnitReportsTest(@TempDir Path root) {
        var limits = new OutputLimits(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
        this.root = root;
        this.recording = new DiskOutputs(root).record("1", limits, (outcome, failedTests) -> found.addAll(failedTests));
    }

    @Test
    void failedCasesAreFoundUpToWhereAFileBreaksOff() {
        recording.artifact("other.xml", text("<testcase name='other'><failure/></testcase>"));

        assertThat(failuresIn("""
                <testsuites xmlns="urn:junit"><testsuite>
                  <testcase name="skipped"><skipped/></testcase>
                  <testcase classname="a" name="b"><failure message="wrong">trace</failure><failure/></testcase>
                  <testcase name="c"><error><![CDATA[1 < 2]]></error></testcase>
                  <testcase name="cut"""))
                .containsExactly(new Runs.FailedTest("a.b", "wrong\ntrace"), new Runs.FailedTest("c", "1 < 2"));
    }

    @ParameterizedTest
    @CsvSource({
        "Failed, a_test.go:7: want 2, a_test.go:7: want 2",
        "Failed, '', Failed",
        "no fix, no fix at all, no fix at all"
    })
    void aSummaryIsKeptOnlyIfItAddsToTheBody(String summary, String body, String shown) {
        assertThat(failuresIn(
                        "<testcase name='a'><failure message='%s'>%s</failure></testcase>".formatted(summary, body)))
                .containsExactly(new Runs.FailedTest("a", shown));
    }

    @ParameterizedTest
    @CsvSource({"1, 350", "2000, 200"})
    void everyFailureIsCountedOnceAndMessagesAreKeptWhileThereIsRoom(int length, int withMessage) {
        var message = "x".repeat(length);
        var cases = IntStream.range(0, 700)
                .mapToObj(i -> "<testcase name='t" + i % 350 + "'><failure>" + message + "</failure></testcase>");

        assertThat(failuresIn("<testsuite>" + String.join("", cases.toList()) + "</testsuite>"))
                .hasSize(350)
                .filteredOn(test -> test.message().equals(message))
                .hasSize(withMessage);
    }

    @Test
    void aLongSummaryLeavesRoomForTheBodyAndColoursGo() {
        var report = "<testcase name='a'><failure message='%s'>&#xFFFD;[1;31mwant 2#x1B[0m</failure></testcase>";

        assertThat(failuresIn(report.formatted("x".repeat(5000))).get(0).message())
                .endsWith("\nwant 2");
    }

    @Test
    void anExternalEntityIsNotRead() throws IOException {
        var file = Files.writeString(root.resolve("private.txt"), "private");

        assertThat(failuresIn("""
                <!DOCTYPE t [<!ENTITY x SYSTEM "%s">]>
                <testsuite><testcase name="a"><failure message="kept"/></testcase>
                <testcase name="b"><failure>&x;</failure></testcase></testsuite>""".formatted(file.toUri()))).containsExactly(new Runs.FailedTest("a", "kept"));
    }

    @Test
    void aSecretThatXmlHasEscapedIsMasked() {
        recording.mask("rock&roll");

        assertThat(failuresIn("<testcase name='rock&#38;roll'><failure>not rock&amp;roll</failure></testcase>"))
                .containsExactly(new Runs.FailedTest("*********", "not *********"));
    }

    @Test
    void aBrokenDocumentTypeStillEndsTheRun() {
        assertThat(failuresIn("<!DOCTYPE t [\u0001]>" + FIRST + LAST)).isEmpty();
    }

    @Test
    void controlCharactersAreNotKept() {
        assertThat(failuresIn("<?xml version='1.1'?><testcase name='a'><failure>b&#1;\nc</failure></testcase>"))
                .containsExactly(new Runs.FailedTest("a", "b\nc"));
    }

    @ParameterizedTest
    @CsvSource({"<a b=\"%s\"/>, first", "<!--%s-->, first", "<a>%s</a>, first last", "<a><![CDATA[%s]]></a>, first last"
    })
    void longOutputIsPassedOverButATagThatWouldFillTheHeapEndsTheFile(String form, String names) {
        assertThat(failuresIn(FIRST + form.replace("%s", "x".repeat(3 << 20)) + LAST))
                .extracting(Runs.FailedTest::name)
                .containsExactly(names.split(" "));
    }

    @ParameterizedTest
    @ValueSource(strings = {"<a#/>", "<a b#='c'/>", "<a xmlns:b#='c'/>", "<?a# b?>"})
    void endlessNewNamesEndTheFile(String form) {
        var noise = IntStream.range(0, 2000).mapToObj(i -> form.replace("#", "" + i));

        assertThat(failuresIn(FIRST + noise.collect(Collectors.joining()) + LAST))
                .extracting(Runs.FailedTest::name)
                .containsExactly("first");
    }

    private List<Runs.FailedTest> failuresIn(String report) {
        recording.artifact("e2e/junit_01.xml", text(report));
        recording.ended(RunOutcome.ofExit(1));
        return found;
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
