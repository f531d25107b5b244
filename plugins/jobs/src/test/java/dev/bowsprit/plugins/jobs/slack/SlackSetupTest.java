package dev.bowsprit.plugins.jobs.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.bowsprit.api.Finding;
import dev.bowsprit.api.PluginOptions;
import dev.bowsprit.core.config.ConfigProblem;
import dev.bowsprit.core.config.load.ConfigFiles;
import dev.bowsprit.sandbox.slack.SandboxSlack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SlackSetupTest {

    @AutoClose
    final SandboxSlack slack = new SandboxSlack();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {report: true}                                    | ERROR       | a channel is needed
            {channel: ci, report_template: '{{if}}'}          | ERROR       | report_template
            {channel: ci, report_template: '{{.Spec.Agent}}'} | WARNING     | .Agent does not exist
            {channel: ci, host: other}                        | UNSUPPORTED | host
            """)
    void mistakesAreFoundAtLoad(String entry, ConfigProblem.Kind kind, String complaint, @TempDir Path folder)
            throws IOException {
        var report = ConfigFiles.of(
                        Files.writeString(folder.resolve("plugins.yaml"), "bowsprit: {slack: {acme: {enabled: true}}}"))
                .withProwConfig(Files.writeString(
                        folder.resolve("config.yaml"), "slack_reporter_configs: {acme: " + entry + "}"))
                .check(List.of(new SlackPlugin().spec()));

        assertThat(Stream.concat(report.errors().stream(), report.warnings().stream()))
                .singleElement()
                .matches(problem -> problem.kind() == kind && problem.message().contains(complaint));
    }

    @Test
    void doctorChecksTheToken(@TempDir Path folder) throws IOException {
        var token = Files.writeString(folder.resolve("token"), SandboxSlack.TOKEN);
        var options = mock(PluginOptions.class);
        when(options.flag(SlackApi.ENDPOINT))
                .thenReturn(Optional.of(slack.endpoint().toString()));
        assertThat(SlackPlugin.checkToken(options))
                .extracting(Finding::fact)
                .containsExactly("it is enabled, but there is no token");

        when(options.flag(SlackApi.TOKEN_FILE)).thenReturn(Optional.of(token.toString()));
        assertThat(SlackPlugin.checkToken(options)).containsExactly(Finding.ok("Slack", "posts as bowsprit in Acme"));

        Files.writeString(token, "xoxb-revoked");
        assertThat(SlackPlugin.checkToken(options))
                .extracting(Finding::fact)
                .containsExactly("Slack refuses the token in --slack-token-file: invalid_auth");
    }
}
