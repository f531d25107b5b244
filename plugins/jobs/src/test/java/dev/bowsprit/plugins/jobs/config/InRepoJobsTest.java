package dev.bowsprit.plugins.jobs.config;

import static dev.bowsprit.plugins.jobs.config.JobFolder.WIDGETS;
import static dev.bowsprit.plugins.jobs.config.JobFolder.withSpec;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.bowsprit.api.config.YamlFiles;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.config.definition.PresubmitJob;
import dev.bowsprit.plugins.jobs.config.definition.RepoJobs;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class InRepoJobsTest {
    private static final String REQUESTS = """
            spec: {containers: [{}], volumes: [{name: v, secret: {secretName: deploy}}]}         | secret "deploy"
            spec: {containers: [{env: [{name: A, valueFrom: {secretKeyRef: {name: deploy}}}]}]}  | secret "deploy"
            spec: {containers: [{envFrom: [{secretRef: {name: deploy}}]}]}                       | secret "deploy"
            spec: {containers: [{}], imagePullSecrets: [{name: deploy}]}                         | secret "deploy"
            SPEC, decorate: true, decoration_config: {ssh_key_secrets: [deploy]}                 | secret "deploy"
            SPEC, labels: {preset-deploy: "true"}                                                | secret "deploy"
            spec: {containers: [{}], serviceAccount: admin}                                      | service account "admin"
            spec: {containers: [{}], automountServiceAccountToken: true}                         | service account "default"
            SPEC, decorate: true, decoration_config: {default_service_account_name: admin}       | service account "admin"
            spec: {containers: [{securityContext: {privileged: true}}]}                          | privilege "privileged"
            spec: {containers: [{securityContext: {capabilities: {add: [ALL]}}}]}                | privilege "capabilities"
            spec: {containers: [{ports: [{hostPort: 80}]}]}                                      | privilege "hostPort"
            spec: {containers: [{}], hostNetwork: true}                                          | privilege "hostNetwork"
            spec: {containers: [{}], volumes: [{name: v, hostPath: {path: /}}]}                  | privilege "hostPath"
            spec: {containers: [{}], volumes: [{name: v, projected: {}}]}                        | privilege "projected"
            spec: {containers: [{}], initContainers: [{restartPolicy: Always, securityContext: {privileged: true}}]} | privilege "privileged"
            spec: {containers: [{}], initContainers: [{restartPolicy: Always, volumeMounts: [{name: clonerefs-ssh-0}]}]} | privilege "clone_credentials"
            spec: {containers: [{SecurityContext: {PRIVILEGED: true}}]}                          | privilege "privileged"
            spec: {containers: [{envfrom: [{secretref: {Name: deploy}}]}]}                       | secret "deploy"
            SPEC, annotations: {iam.amazonaws.com/role: admin}                                   | privilege "iam.amazonaws.com/role"
            SPEC, labels: {azure.workload.identity/use: "true"}                                  | privilege "azure.workload.identity/use"
            SPEC, labels: {aadpodidbinding: admin}                                               | privilege "aadpodidbinding"
            SPEC, annotations: {container.apparmor.security.beta.kubernetes.io/test: unconfined} | privilege "security_annotations"
            SPEC, clone_uri: https://example.test/x.git                                          | privilege "clone_uri"
            SPEC, extra_refs: [{org: acme, repo: vault}]                                         | repository "acme/vault"
            SPEC, cluster: trusted                                                               | cluster "trusted"
            """;

    private final JobFolder folder;

    InRepoJobsTest(@TempDir Path root) {
        folder = new JobFolder(root)
                .withPresubmits("name: central, branches: ['^main$'], SPEC")
                .with("config.yaml", """
                in_repo_config:
                  enabled: {acme: true, acme/vault: false}
                presets:
                - labels: {preset-deploy: "true"}
                  volumes: [{name: key, secret: {secretName: deploy}}]
                """);
    }

    @Test
    void theNarrowestScopeSaysWhetherItIsOn() {
        var config = folder.load();

        assertThat(Stream.of("acme/widgets", "acme/vault", "other/thing")
                        .map(RepoName::of)
                        .filter(config.inRepo()::isEnabled))
                .containsExactly(WIDGETS);
        assertThat(config.scopes()).containsExactly("acme/widgets", "acme");
    }

    @Test
    void theFolderReplacesTheFile() {
        var outcome = read(Map.of(
                ".prow.yaml", withSpec("presubmits: [{name: single, SPEC}]"),
                ".prow/deep/unit.yml", withSpec("presubmits: [{name: unit, SPEC}]"),
                ".prow/presets.yaml", "presets: [{env: [{name: OWN, value: x}]}]",
                ".prow/.prowignore", "*.draft.yaml",
                ".prow/e2e.draft.yaml", "not: [yaml",
                ".prow/README.md", "not: [yaml"));

        var jobs = outcome.value().orElseThrow().presubmits();
        assertThat(jobs).extracting(PresubmitJob::name).containsExactly("central", "unit");
        assertThat(jobs)
                .extracting(job -> job.job().pod().orElseThrow().presets().size())
                .containsExactly(0, 1);
    }

    @Test
    void withoutFilesThereAreOnlyTheCentralJobs() {
        assertThat(read(Map.of()).value().orElseThrow().presubmits())
                .extracting(PresubmitJob::name)
                .containsExactly("central");
    }

    @Test
    void aBrokenFileIsReportedWithItsLine() {
        var outcome = read(Map.of(".prow.yaml", "presubmits:\n- name: [unit\n"));

        assertThat(outcome.value()).isEmpty();
        assertThat(outcome.errors()).singleElement().asString().startsWith(".prow.yaml:2: invalid YAML");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = REQUESTS)
    void aJobGetsNothingThatIsNotListed(String keys, String demand) {
        assertThat(readJob("name: own, " + keys).errors())
                .singleElement()
                .asString()
                .startsWith(".prow.yaml:1: presubmits[own]")
                .contains(demand + " is not allowed");
    }

    @ParameterizedTest(name = "{1}")
    @CsvSource(delimiter = '|', textBlock = REQUESTS)
    void theOperatorCanAllowIt(String keys, String demand) {
        folder.with("config.yaml", "in_repo_config: {allowed_clusters: {acme: [trusted]}}")
                .with("plugins.yaml", """
                bowsprit:
                  in_repo_jobs:
                    acme: {allowed_secrets: [deploy], allowed_repos: [acme]}
                    acme/widgets: {allowed_service_accounts: [admin, default], allowed_privileges: ["*"]}
                """);

        assertThat(readJob("name: own, " + keys).errors()).as(demand).isEmpty();
    }

    @Test
    void givingUpPrivilegesNeedsNoPermission() {
        var outcome = readJob(
                "name: own, labels: {team: net, app.kubernetes.io/name: x}, annotations: {testgrid-tab-name: x},"
                        + " spec: {hostNetwork: false, containers: [{securityContext:"
                        + " {privileged: false, runAsUser: 7, capabilities: {drop: [ALL]}, seccompProfile: {type: RuntimeDefault}}}]}");

        assertThat(outcome.errors()).isEmpty();
    }

    @Test
    void aJobCannotStandInForACentralOne() {
        assertThat(readJob("name: own, context: Central, SPEC").errors())
                .singleElement()
                .asString()
                .contains("the central job central has this name or context");

        var jobs = readJob("name: own, context: central, branches: ['ai'], SPEC")
                .value()
                .orElseThrow();
        assertThat(jobs.on("main").presubmits()).extracting(PresubmitJob::name).containsExactly("central");
        assertThat(jobs.on("maintenance").presubmits())
                .extracting(PresubmitJob::name)
                .containsExactly("own");
    }

    @Test
    void whatIsTooLargeIsRefused() {
        var patterns =
                IntStream.range(0, 500).mapToObj(n -> "'" + n + "a{999}'").collect(Collectors.joining(","));
        var jobs = IntStream.rangeClosed(0, 1000)
                .mapToObj(n -> "{name: j" + n + "}")
                .collect(Collectors.joining(","));

        assertThat(readJob("name: own, SPEC, branches: [" + patterns + "]")
                        .errors()
                        .get(0))
                .contains("too large together");
        assertThat(read(Map.of(".prow.yaml", "presubmits: [" + jobs + "]"))
                        .errors()
                        .get(0))
                .contains("1000 jobs");
        assertThat(read(Map.of(".prow.yaml", "#\n".repeat(1_100_000))).errors().get(0))
                .contains("2048 KiB");
    }

    @Test
    void presetsCannotMultiplyWithoutBound() {
        var text = "presets: [{env: [%s]}]\npresubmits: [{name: own, spec: {containers: [%s]}}]"
                .formatted("{name: A},".repeat(2000), "{},".repeat(2000));

        assertThat(read(Map.of(".prow.yaml", text)).errors())
                .singleElement()
                .asString()
                .contains("4096 KiB");
    }

    static Stream<Arguments> smallFilesThatGrow() {
        return Stream.of(
                arguments("presubmits: [" + "{},".repeat(80_000) + "]", "too many entries"),
                arguments("presubmits: [{branches: [&a 'a{999}'" + ",*a".repeat(500) + "]}]", "too large together"),
                arguments("presubmits: [{trigger: a, rerun_command: " + "a".repeat(501) + "}]", "500 characters"),
                arguments("presubmits: [{name: " + "a".repeat(200_000) + ", hidden: maybe}]", "true or false"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("smallFilesThatGrow")
    void whatWouldGrowTooLargeIsRefused(String text, String reason) {
        assertThat(read(Map.of(".prow.yaml", text)).errors()).anyMatch(error -> error.contains(reason));
    }

    @Test
    void aThousandOrdinaryJobsFit() {
        var job = "- {name: j%d, branches: [^main$], run_if_changed: '^(api|cmd)/.*\\.go$', decorate: true,"
                + " extra_refs: [{org: acme, repo: widgets}], spec: {containers: [{command: [make]}]}}\n";
        var text =
                IntStream.range(0, 1000).mapToObj(job::formatted).collect(Collectors.joining("", "presubmits:\n", ""));

        assertThat(read(Map.of(".prow.yaml", text)).errors()).isEmpty();
    }

    @Test
    void theWorkOfIgnoringFilesIsLimited() {
        assertThat(read(Map.of(".prow/" + "a/".repeat(10) + "b.yaml", "")).errors())
                .anyMatch(error -> error.contains("10 folders"));
        assertThat(read(Map.of(".prow/a.yaml", "", ".prowignore", ("*a".repeat(200) + "\n").repeat(11)))
                        .errors())
                .anyMatch(error -> error.contains("4000 characters"));
    }

    private YamlFiles.Outcome<RepoJobs> readJob(String keys) {
        return read(Map.of(".prow.yaml", withSpec("presubmits: [{" + keys + "}]")));
    }

    private YamlFiles.Outcome<RepoJobs> read(Map<String, String> files) {
        return folder.load().inRepo().read(WIDGETS, files);
    }
}
