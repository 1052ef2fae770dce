package org.gridtally.reports.usage;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import org.gridtally.core.Text;
import org.gridtally.core.legacy.LegacyShare;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Figure;
import org.gridtally.core.report.Query;
import org.gridtally.core.report.Report;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.gridtally.core.time.DayRange;
import org.gridtally.reports.table.Column;
import org.gridtally.reports.table.Table;
import org.jspecify.annotations.Nullable;

/** Lays out the accounting report. */
public final class UsageTable {
    private static final List<Figure> CHANGES =
            List.of(Figure.JOBS, Figure.CPU_HOURS, Figure.WALL_HOURS, Figure.CORE_HOURS, Figure.CORE_HS06_HOURS);

    private UsageTable() {}

    public static Table of(Report report) {
        return table(report, title(report), List.of(Figure.values()))
                .withNotes(notes(report.total()))
                .withNotes(LegacyNotes.of(report));
    }

    /** For a difference of two reports, in which ratios mean nothing. */
    public static Table ofChange(Report change) {
        return table(change, "Change by month and VO, in hours", CHANGES);
    }

    /** Enough decimals that a small site's hours do not all show as zero. */
    public static int hourDecimals(Sums total) {
        long hours = Math.abs(total.whole(Measure.CORE_MS)) / 3_600_000;
        return hours >= 100_000 ? 1 : hours >= 10 ? 2 : 4;
    }

    /** The columns that say what a row is about: the period, if any, and the query's keys. */
    public static List<Column> keyColumns(Query query) {
        List<Column> columns = new ArrayList<>();
        if (query.period() != null) {
            columns.add(Column.text("period", capitalised(query.period().key())));
        }
        query.by().forEach(key -> columns.add(Column.text(key.key(), heading(key))));
        return columns;
    }

    /** The cells under {@link #keyColumns}, to which the caller adds its own. */
    public static List<@Nullable Object> keyCells(Query query, Report.Row row) {
        List<@Nullable Object> cells = new ArrayList<>();
        if (query.period() != null && row.period() != null) {
            cells.add(new Table.Labelled(row.period().toString(), query.period().label(row.period())));
        }
        row.keys().forEach(key -> cells.add(key.isEmpty() ? null : key));
        return cells;
    }

    /** The same for the total row. */
    public static List<@Nullable Object> totalCells(Query query) {
        List<@Nullable Object> cells =
                new ArrayList<>(Collections.nCopies(keyColumns(query).size(), ""));
        cells.set(0, "Total");
        return cells;
    }

    /** The groups, days and filters of a report: "by VO and month, 2025-01-01 to 2025-06-30 (UTC)". */
    public static String scope(Report report) {
        Query query = report.query();
        StringJoiner by = new StringJoiner(" and ", "by ", "");
        query.by().forEach(key -> by.add(key == Dimension.VO ? "VO" : key.key()));
        if (query.period() != null) {
            by.add(query.period().key());
        }
        StringJoiner scope = new StringJoiner(", ").add(by.toString());
        days(report).ifPresent(days -> scope.add(days + " (UTC)"));
        new TreeMap<>(query.filters())
                .forEach((key, values) ->
                        scope.add(key.key() + " " + Text.printable(String.join(" or ", new TreeSet<>(values)))));
        return scope + (query.gridOnly() ? ", grid work only" : "");
    }

    private static Table table(Report report, String title, List<Figure> figures) {
        Query query = report.query();
        Sums total = report.total();
        List<Column> columns = keyColumns(query);
        figures.forEach(figure -> columns.add(column(figure, hourDecimals(total))));
        // JSON and CSV always have the column, and people see it only when it says something.
        List<Report.Row> groups = report.rows();
        boolean legacy = groups.stream().anyMatch(row -> row.legacy().jobs() != 0);
        columns.add(Column.number("legacy_jobs", legacy ? "Legacy\njobs" : "", 0));
        List<List<@Nullable Object>> rows = new ArrayList<>();
        groups.forEach(row -> rows.add(withFigures(keyCells(query, row), figures, row.sums(), row.legacy())));
        return new Table(
                title, columns, rows, withFigures(totalCells(query), figures, total, report.legacyTotal()), List.of());
    }

    private static List<@Nullable Object> withFigures(
            List<@Nullable Object> cells, List<Figure> figures, Sums sums, LegacyShare legacy) {
        figures.forEach(figure -> cells.add(figure.of(sums, legacy)));
        cells.add(legacy.jobs());
        return cells;
    }

    private static Column column(Figure figure, int hourDecimals) {
        String key = figure.key();
        return switch (figure) {
            case JOBS -> Column.number(key, "Jobs", 0);
            case CPU_HOURS -> Column.number(key, "CPUclock\nh", hourDecimals);
            case WALL_HOURS -> Column.number(key, "Wallclock\nh", hourDecimals);
            case CORE_HOURS -> Column.number(key, "Core time\nh", hourDecimals);
            case CPU_HS06_HOURS -> Column.number(key, "CPUclock\nHS06 h", hourDecimals);
            case WALL_HS06_HOURS -> Column.number(key, "Wallclock\nHS06 h", hourDecimals);
            case CORE_HS06_HOURS -> Column.number(key, "Core time\nHS06 h", hourDecimals);
            case AVG_CORES -> Column.number(key, "Avg\ncores", 2);
            case EFFICIENCY -> Column.fraction(key, "Efficiency");
            case CPU_COVERAGE, HS06_COVERAGE -> Column.fraction(key, "");
        };
    }

    private static String title(Report report) {
        return "Usage " + scope(report) + "\nTimes are in hours; a run counts "
                + (report.query().basis() == Basis.ENDED
                        ? "in the period of its end."
                        : "pro rata over the days it ran.");
    }

    /** The ends that were asked for, and otherwise those of the usage. */
    private static Optional<DayRange> days(Report report) {
        DayRange asked = report.query().range();
        boolean from = !asked.first().equals(DayRange.ALL.first());
        boolean to = !asked.last().equals(DayRange.ALL.last());
        return report.daysWithUsage()
                .or(() -> from && to ? Optional.of(asked) : Optional.empty())
                .map(used -> new DayRange(from ? asked.first() : used.first(), to ? asked.last() : used.last()));
    }

    private static List<String> notes(Sums total) {
        if (total.isZero()) {
            return List.of("No run matches.");
        }
        List<String> notes = new ArrayList<>();
        long coreMs = total.whole(Measure.CORE_MS);
        if (total.whole(Measure.MEASURED_CORE_MS) < coreMs) {
            notes.add("CPU time was measured for " + share(total.whole(Measure.MEASURED_CORE_MS), coreMs)
                    + " of core time; CPUclock and efficiency cover only that.");
        }
        if (Figure.CORE_HS06_HOURS.of(total) == null) {
            notes.add(
                    "No run has a benchmark score (HS06 coverage 0%): add a [[benchmark]] entry to the configuration.");
        } else if (total.whole(Measure.SCORED_CORE_MS) < coreMs) {
            notes.add("Benchmark scores cover " + share(total.whole(Measure.SCORED_CORE_MS), coreMs)
                    + " of core time; the HS06 figures cover only that.");
        }
        return notes;
    }

    /** Rounded down, so that a gap never shows as 100%. */
    private static String share(long part, long whole) {
        return BigDecimal.valueOf(part).movePointRight(2).divide(BigDecimal.valueOf(whole), 1, RoundingMode.DOWN) + "%";
    }

    private static String heading(Dimension key) {
        return key == Dimension.VO ? "VO" : capitalised(key.key());
    }

    private static String capitalised(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
