package org.gridtally.core.insight;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.gridtally.core.report.Figure;
import org.gridtally.core.report.Query;
import org.gridtally.core.report.Report;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.jspecify.annotations.Nullable;

/** One row of a view, or of sums over one: values by their column's name. A value is text, a BigDecimal, or unknown. */
public final class Facts {
    private final Map<String, Object> values = new HashMap<>();

    /** A line of the accounting report: its keys, its measures under their columns' names, and its figures. */
    public static Facts of(Query query, Report.Row row) {
        Facts facts = of(row.sums())
                .put("period", row.period() == null ? null : row.period().toString());
        for (int i = 0; i < query.by().size(); i++) {
            facts.put(query.by().get(i).key(), row.keys().get(i));
        }
        return facts;
    }

    public static Facts of(Sums sums) {
        Facts facts = new Facts();
        Measure.ALL.forEach(measure -> facts.put(measure.column(Basis.ENDED), sums.get(measure)));
        for (Figure figure : Figure.values()) {
            facts.put(figure.key(), figure.of(sums));
        }
        return facts;
    }

    /** Adds up every number. As in SQL, a sum is unknown only if all its terms are. */
    public static Facts total(Collection<Facts> rows) {
        Facts total = new Facts();
        for (Facts row : rows) {
            row.values.forEach((name, value) -> {
                if (value instanceof BigDecimal number) {
                    total.put(name, total.amount(name).add(number));
                }
            });
        }
        return total;
    }

    /** The rows that agree in the named values, in the order of their first. */
    public static Collection<List<Facts>> grouped(List<Facts> rows, List<String> names) {
        Map<List<String>, List<Facts>> groups = new LinkedHashMap<>();
        rows.forEach(row -> groups.computeIfAbsent(names.stream().map(row::text).toList(), key -> new ArrayList<>())
                .add(row));
        return groups.values();
    }

    /** The total of one of the groups, which keeps the named values. */
    public static Facts merged(List<Facts> group, List<String> names) {
        Facts merged = total(group);
        names.forEach(name -> merged.put(name, group.get(0).get(name)));
        return merged;
    }

    /** Null leaves the value as it is. */
    public Facts put(String name, @Nullable Object value) {
        if (value != null) {
            values.put(name, value);
        }
        return this;
    }

    public @Nullable Object get(String name) {
        return values.get(name);
    }

    /** Empty if unknown. */
    public String text(String name) {
        return values.getOrDefault(name, "").toString();
    }

    public @Nullable BigDecimal number(String name) {
        return (BigDecimal) values.get(name);
    }

    /** Zero if unknown. */
    public BigDecimal amount(String name) {
        return Objects.requireNonNullElse(number(name), BigDecimal.ZERO);
    }

    /** Whether the number is known and not zero. */
    public boolean has(String name) {
        return amount(name).signum() != 0;
    }

    /** Null if either is unknown, or there is nothing to divide by. */
    public @Nullable BigDecimal ratio(String part, String whole) {
        return number(part) == null ? null : Figure.ratio(amount(part), amount(whole));
    }
}
