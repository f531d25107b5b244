package dev.bowsprit.plugins.jobs.runner.kubernetes;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** Adds to one container of a manifest. */
record ContainerEditor(ObjectNode json) {
    /** Text that Kubernetes passes on as it is, without expanding {@code $(NAME)}. */
    static String literal(String text) {
        return text.replace("$", "$$");
    }

    ContainerEditor variable(String name, String value) {
        json.withArrayProperty("env").addObject().put("name", name).put("value", literal(value));
        return this;
    }

    void secretVariable(String name, String secret, String key) {
        json.withArrayProperty("env")
                .addObject()
                .put("name", name)
                .putObject("valueFrom")
                .putObject("secretKeyRef")
                .put("name", secret)
                .put("key", key);
    }

    /** Leaves a path alone at which the job mounts something itself. */
    ContainerEditor mount(String volume, String path) {
        var mounts = json.withArrayProperty("volumeMounts");
        if (!mounts.findValuesAsText("mountPath").contains(path)) {
            mounts.addObject().put("name", volume).put("mountPath", path);
        }
        return this;
    }
}
