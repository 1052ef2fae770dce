package org.gridtally.store.grafana;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.gridtally.core.time.DayRange;

/** What a viewer has chosen. It expands a query as Grafana would, for tests and benchmarks that have no Grafana. */
public record Selection(Instant from, Instant to, Map<String, List<String>> variables) {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(__from|__to)}|\\$\\{(\\w+):sqlstring}|\\$\\S*");

    /** Whole days, as the time picker gives them, with every variable at its default. */
    public static Selection of(DayRange days) {
        return new Selection(
                Instant.ofEpochSecond(days.startS()), Instant.ofEpochSecond(days.lastS()), Map.of());
    }

    public Selection with(String variable, String... values) {
        Map<String, List<String>> more = new HashMap<>(variables);
        more.put(variable, List.of(values));
        return new Selection(from, to, more);
    }

    /**
     * The SQL that reaches MariaDB. The dashboards use two forms alone: the range in epoch milliseconds, which no time
     * zone can shift, and variables quoted by {@code sqlstring}. Any other macro or format is refused.
     */
    public String expand(PanelQuery query) {
        return REFERENCE.matcher(query.sql()).replaceAll(found -> {
            if (found.group(1) != null) {
                return Long.toString((found.group(1).equals("__from") ? from : to).toEpochMilli());
            }
            Variable variable = Dashboards.named(query.page()).stream()
                    .flatMap(dashboard -> dashboard.variables().stream())
                    .filter(known -> known.name().equals(found.group(2)))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(query + " cannot expand " + found.group()));
            return Matcher.quoteReplacement(variables.getOrDefault(variable.name(), List.of(variable.initial())).stream()
                    .map(value -> "'" + value.replace("'", "''").replace("\"", "\\\"") + "'")
                    .collect(Collectors.joining(",")));
        });
    }
}
