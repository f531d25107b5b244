package dev.bowsprit.app.cost;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A Markdown table that is filled one column after another. */
final class Figures {
    private final List<String> columns = new ArrayList<>();
    private final Map<String, List<String>> rows = new LinkedHashMap<>();

    /** By nearest rank. */
    static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get((int) Math.ceil(values.size() * percent / 100.0) - 1);
    }

    static double median(List<Double> values) {
        return percentile(values, 50);
    }

    static double millisSince(long nanoTime) {
        return (System.nanoTime() - nanoTime) / 1e6;
    }

    void beginColumn(String name) {
        columns.add(name);
    }

    void add(String row, double value) {
        var text = String.format(Locale.ROOT, value < 100 ? "%.1f" : "%,.0f", value)
                .replaceAll("\\.0$", "");
        rows.computeIfAbsent(row, name -> new ArrayList<>()).add(text);
    }

    @Override
    public String toString() {
        return line("", columns)
                + "|---|" + "---:|".repeat(columns.size()) + "\n"
                + rows.entrySet().stream()
                        .map(row -> line(row.getKey(), row.getValue()))
                        .collect(Collectors.joining());
    }

    private static String line(String name, List<String> cells) {
        return "| " + name + " | " + String.join(" | ", cells) + " |\n";
    }
}
