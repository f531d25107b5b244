package dev.bowsprit.plugins.jobs.configupdater;

/** One ConfigMap. */
record Destination(String cluster, String namespace, String name) {}
