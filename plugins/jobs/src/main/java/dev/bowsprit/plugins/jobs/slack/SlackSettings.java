package dev.bowsprit.plugins.jobs.slack;

import dev.bowsprit.api.config.ByScope;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.OtherKeys;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.SkipInvalid;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.config.EnabledScopes;
import dev.bowsprit.plugins.jobs.config.JobConfig;
import dev.bowsprit.plugins.jobs.config.JobDifferences;
import dev.bowsprit.plugins.jobs.config.definition.SlackReport;
import dev.bowsprit.plugins.jobs.status.RunData;
import dev.bowsprit.support.prow.GoTemplate;
import dev.bowsprit.support.report.Run;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where Slack is on, and {@code slack_reporter_configs}. */
record SlackSettings(EnabledScopes scopes, ByScope<Reporter> reporters) {

    static final Feature<?> FEATURE = Feature.own("slack");
    static final Setting<SlackSettings> SETTING = Setting.derived("slack", SlackSettings::load);

    private static final Setting<Section> SECTION =
            Setting.global("", Section.class).inProwConfig();

    record Section(Source source, ByScope<Reporter> slackReporterConfigs) {}

    /** One entry. It is refused for the same faults as in Prow. */
    @OtherKeys(unsupported = "host")
    record Reporter(
            Source source,
            @SkipInvalid Set<Run.Type> jobTypesToReport,
            @Key("") SlackReport report) {
        Reporter {
            if (report.channel().isEmpty()) {
                source.error("a channel is needed");
            }
            try {
                report.reportTemplate().map(GoTemplate::of).ifPresent(template -> checkFields(template, source));
            } catch (IllegalArgumentException e) {
                source.at("report_template").error(String.valueOf(e.getMessage()));
            }
        }

        /** Prow's templates see more fields than these. */
        private static void checkFields(GoTemplate template, Source entry) {
            try {
                template.checkFields(RunData.sample());
            } catch (IllegalArgumentException e) {
                entry.at("report_template").warn(e.getMessage() + "; where it fails, the default text is sent");
            }
        }
    }

    /** What is to be reported of a run, its state aside. Empty if nothing is. */
    Optional<SlackReport> reportFor(Optional<RepoName> repo, Run.Type type, Optional<SlackReport> own) {
        var entry = repo.flatMap(reporters::narrowest).or(reporters::everywhere);
        boolean isWanted = own.flatMap(SlackReport::channel).isPresent()
                || entry.filter(found -> found.jobTypesToReport.contains(type)).isPresent();
        return isWanted && scopes.isOn(repo)
                ? Stream.concat(own.stream(), entry.map(Reporter::report).stream())
                        .reduce(SlackReport::over)
                : Optional.empty();
    }

    static List<String> scopesThatReport(Loading loading) {
        return Stream.concat(
                        loading.get(SETTING).reporters.asMap().keySet().stream(),
                        JobDifferences.scopesWhere(loading, job -> job.slack().isPresent()).stream())
                .toList();
    }

    private static SlackSettings load(Loading loading) {
        var scopes = EnabledScopes.of(FEATURE, loading);
        var section = loading.get(SECTION);
        if (!scopes.anyOn() && !section.slackReporterConfigs.asMap().isEmpty()) {
            section.source
                    .at("slack_reporter_configs")
                    .unsupported("it has no effect until bowsprit.slack.<scope>.enabled is true");
        }
        long silent = new JobDifferences(loading, loading.get(JobConfig.SETTING))
                .repositoriesOf(job -> job.slack().isPresent())
                .filter(repo -> !scopes.isOn(repo))
                .count();
        if (silent > 0) {
            loading.differs(
                    "reporter_config", "nothing goes to Slack until bowsprit.slack.<scope>.enabled is true", (int)
                            silent);
        }
        return new SlackSettings(scopes, section.slackReporterConfigs);
    }
}
