package dev.bowsprit.plugins.jobs.config;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bowsprit.plugins.jobs.config.definition.ExtraRef;
import dev.bowsprit.plugins.jobs.config.definition.Job;
import dev.bowsprit.plugins.jobs.config.pod.Decoration;
import dev.bowsprit.plugins.jobs.config.pod.JobPod;
import dev.bowsprit.plugins.jobs.config.pod.PodShape;
import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a job would reach beyond an ordinary container, presets included. Keys are judged by lists of the harmless ones,
 * so that any which Kubernetes adds counts as a privilege.
 */
final class RequestedAccess {
    private static final Set<String> HARMLESS_IN_POD = Set.of(
            "activeDeadlineSeconds",
            "affinity",
            "automountServiceAccountToken",
            "containers",
            "dnsConfig",
            "dnsPolicy",
            "hostAliases",
            "hostname",
            "imagePullSecrets",
            "initContainers",
            "nodeSelector",
            "os",
            "resources",
            "restartPolicy",
            "securityContext",
            "serviceAccount",
            "serviceAccountName",
            "terminationGracePeriodSeconds",
            "topologySpreadConstraints",
            "volumes");
    private static final Set<String> HARMLESS_IN_SECURITY = Set.of(
            "fsGroup",
            "readOnlyRootFilesystem",
            "runAsGroup",
            "runAsNonRoot",
            "runAsUser",
            "capabilities",
            "seccompProfile");
    private static final Set<String> HARMLESS_IN_VOLUME = Set.of("name", "emptyDir", "downwardAPI", "secret");
    private static final Set<String> HARMLESS_SOURCES =
            Set.of("fieldRef", "resourceFieldRef", "secretKeyRef", "secretRef", "prefix");

    /** The prefixes of labels and annotations that only describe a pod, or spare it an eviction. */
    private static final Set<String> HARMLESS_PREFIXES =
            Set.of("app.kubernetes.io", "cluster-autoscaler.kubernetes.io", "karpenter.sh", "prow.k8s.io");

    final Set<String> secrets = new TreeSet<>();
    final Set<String> serviceAccounts = new TreeSet<>();
    final Set<String> privileges = new TreeSet<>();

    /** Takes the job's own decoration apart, since default clone credentials are the operator's choice. */
    RequestedAccess(Job job, Decoration own) {
        job.pod().map(JobPod::spec).ifPresent(this::readPod);
        job.decoration().flatMap(Decoration::defaultServiceAccountName).ifPresent(serviceAccounts::add);
        secrets.addAll(own.secrets());
        own.schedulingOptions().ifPresent(options -> readKeys(options.tree(), HARMLESS_IN_POD));
        if (Stream.concat(Stream.of(job.cloning()), job.extraRefs().stream().map(ExtraRef::cloning))
                .anyMatch(cloning -> cloning.cloneUri().isPresent())) {
            privileges.add("clone_uri");
        }
        job.labels().keySet().forEach(this::readMetadataKey);
        job.annotations().keySet().forEach(this::readMetadataKey);
    }

    /**
     * A key with a prefix speaks to a component of the cluster, which may answer with a cloud role, a secret or a network.
     * Azure's pod identity does so without a prefix.
     */
    private void readMetadataKey(String key) {
        int slash = key.indexOf('/');
        if (key.contains(".security.") && key.contains(".kubernetes.io/")) {
            privileges.add("security_annotations");
        } else if (slash < 0 ? key.equals("aadpodidbinding") : !HARMLESS_PREFIXES.contains(key.substring(0, slash))) {
            privileges.add(key);
        }
    }

    private void readPod(JsonNode spec) {
        readKeys(spec, HARMLESS_IN_POD);
        readSecurity(spec.path("securityContext"));
        readAccount(spec);
        spec.path("imagePullSecrets").forEach(secret -> readSecret(secret, "name"));
        for (var volume : spec.path("volumes")) {
            readKeys(volume, HARMLESS_IN_VOLUME);
            readSecret(volume.path("secret"), "secretName");
        }
        PodShape.containersOf(spec).forEach(this::readContainer);
    }

    private void readAccount(JsonNode spec) {
        var named = Stream.of("serviceAccountName", "serviceAccount")
                .map(key -> spec.path(key).asText())
                .filter(name -> !name.isEmpty())
                .toList();
        serviceAccounts.addAll(named);
        if (named.isEmpty() && isOn(spec.path("automountServiceAccountToken"))) {
            serviceAccounts.add("default");
        }
    }

    private void readContainer(JsonNode container) {
        readKeys(container, PodShape.CONTAINER_KEYS);
        readSecurity(container.path("securityContext"));
        container.path("ports").forEach(port -> readKeys(port, Set.of("name", "containerPort", "protocol")));
        for (var variable : container.path("env")) {
            readKeys(variable, Set.of("name", "value", "valueFrom"));
            readSource(variable.path("valueFrom"));
        }
        container.path("envFrom").forEach(this::readSource);
        // The runner adds volumes with these names for the operator's credentials.
        if (container.path("volumeMounts").findValuesAsText("name").stream()
                .anyMatch(name -> name.startsWith("clonerefs-"))) {
            privileges.add("clone_credentials");
        }
        if (container.path("volumeMounts").findValuesAsText("name").stream()
                .anyMatch(name -> name.startsWith("uploader-"))) {
            privileges.add("storage_credentials");
        }
    }

    private void readSource(JsonNode source) {
        readKeys(source, HARMLESS_SOURCES);
        readSecret(source.path("secretKeyRef"), "name");
        readSecret(source.path("secretRef"), "name");
    }

    private void readSecurity(JsonNode context) {
        readKeys(context, HARMLESS_IN_SECURITY);
        if (context.path("capabilities")
                .propertyStream()
                .anyMatch(list -> !list.getKey().equals("drop"))) {
            privileges.add("capabilities");
        }
        if (context.has("seccompProfile")
                && !context.at("/seccompProfile/type").asText().equals("RuntimeDefault")) {
            privileges.add("seccompProfile");
        }
    }

    private void readSecret(JsonNode reference, String key) {
        if (!reference.isMissingNode()) {
            secrets.add(reference.path(key).asText());
        }
    }

    private void readKeys(JsonNode mapping, Collection<String> harmless) {
        mapping.propertyStream()
                .filter(entry -> !harmless.contains(entry.getKey()) && isOn(entry.getValue()))
                .forEach(entry -> privileges.add(entry.getKey()));
    }

    private static boolean isOn(JsonNode value) {
        return !value.isMissingNode() && !(value.isBoolean() && !value.booleanValue());
    }
}
