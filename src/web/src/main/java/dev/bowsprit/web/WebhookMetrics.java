package dev.bowsprit.web;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * Prow's two webhook counts. They are registered as gauges because a counter's name would get {@code _total} appended,
 * and existing dashboards ask for these exact names.
 */
final class WebhookMetrics {
    /** GitHub has about 75 kinds of event. */
    static final int MAX_EVENT_TYPES = 100;

    private static final Pattern EVENT_TYPE = Pattern.compile("[a-z][a-z0-9_]{0,49}");

    private final MeterRegistry registry;
    private final Map<String, AtomicLong> byEvent = new HashMap<>();
    private final Map<String, AtomicLong> byStatus = new HashMap<>();

    WebhookMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    synchronized void received(String event) {
        boolean named = byEvent.containsKey(event)
                || (byEvent.size() < MAX_EVENT_TYPES
                        && EVENT_TYPE.matcher(event).matches());
        byEvent.computeIfAbsent(
                        named ? event : "other",
                        type -> count("prow.webhook.counter", "Verified webhooks since the start.", "event_type", type))
                .incrementAndGet();
    }

    synchronized void answered(int status) {
        byStatus.computeIfAbsent(
                        Integer.toString(status),
                        code -> count("prow.webhook.response.codes", "Answers since the start.", "response_code", code))
                .incrementAndGet();
    }

    private AtomicLong count(String name, String help, String label, String value) {
        var count = new AtomicLong();
        Gauge.builder(name, count::get).description(help).tag(label, value).register(registry);
        return count;
    }
}
