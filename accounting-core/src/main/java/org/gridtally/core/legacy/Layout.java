package org.gridtally.core.legacy;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import org.gridtally.core.BadValue;
import org.gridtally.core.Text;
import org.gridtally.core.run.BatchSystem;
import org.gridtally.core.settings.Section;
import org.gridtally.core.settings.Values;
import org.gridtally.core.time.Period;

/**
 * One {@code [[legacy]]} entry: what a site's reports do not say themselves. Nothing that changes a figure has a default.
 *
 * @param files the files that it is for; all, if there is no pattern
 * @param columns headings that the site names itself
 * @param unit of every time whose heading names none
 * @param columnUnits of single columns, whatever their headings say
 * @param periodLine text of the header line that holds the period
 * @param periodLength the period around the one date that is given
 */
public record Layout(
        List<PathMatcher> files,
        Optional<String> cluster,
        Optional<BatchSystem> batchSystem,
        Map<Role, String> columns,
        Optional<Duration> unit,
        Map<Role, Duration> columnUnits,
        Optional<Boolean> wallIncludesCores,
        Optional<Character> decimalMark,
        Optional<PeriodSource> periodFrom,
        Optional<String> periodLine,
        Optional<DateSpelling> dateFormat,
        Optional<Period> periodLength,
        Optional<Boolean> lastDayIncluded,
        boolean hasTotal,
        Optional<String> totalRow) {

    /** Where a report names its days. */
    public enum PeriodSource {
        HEADER,
        FILE_NAME
    }

    /** Every entry, in the order of the file. */
    public record All(List<Layout> layouts) {
        public static final All NONE = new All(List.of());

        public static All read(Section root) {
            return new All(root.tables("legacy").stream().map(Layout::read).toList());
        }

        /** The first entry for a file, or else one that sets nothing. */
        public Layout of(String fileName) {
            return layouts.stream()
                    .filter(layout -> layout.isFor(fileName))
                    .findFirst()
                    .orElseGet(() -> Layout.read(Section.root()));
        }
    }

    private boolean isFor(String fileName) {
        // An archive's members can have names that no path could.
        Path path = Path.of("/" + fileName.replace('\0', '?'));
        return files.isEmpty() || files.stream().anyMatch(pattern -> pattern.matches(path));
    }

    private static Layout read(Section entry) {
        Section headings = entry.table("columns");
        Map<Role, String> columns = new EnumMap<>(Role.class);
        for (Role role : Role.values()) {
            headings.text(role.key()).ifPresent(heading -> columns.put(role, heading));
        }
        Map<Role, Duration> units = new EnumMap<>(Role.class);
        for (Role role : Role.TIMES) {
            entry.value(role.key() + "_unit", Layout::unit).ifPresent(unit -> units.put(role, unit));
        }
        Optional<String> periodLine = entry.value("period_line", Values::name);
        Optional<PeriodSource> periodFrom = entry.value(
                "period_from",
                text -> choice(text, Map.of("header", PeriodSource.HEADER, "file_name", PeriodSource.FILE_NAME)));
        if (periodLine.isPresent() && periodFrom.equals(Optional.of(PeriodSource.FILE_NAME))) {
            entry.fault("period_line", "names a header line, but period_from is the file name");
        }
        return new Layout(
                entry.values("files", Layout::glob),
                entry.value("cluster", Values::name),
                entry.value("batch_system", BatchSystem::ofKey),
                columns,
                entry.value("unit", Layout::unit),
                units,
                entry.value("wall_includes_cores", Values::flag),
                entry.value("decimal_mark", text -> choice(text, Map.of(".", '.', ",", ','))),
                periodFrom.or(() -> periodLine.map(line -> PeriodSource.HEADER)),
                periodLine,
                entry.value("date_format", DateSpelling::of),
                entry.value(
                        "period_length",
                        text -> choice(
                                text,
                                Map.of(
                                        "day",
                                        Period.DAY,
                                        "week",
                                        Period.WEEK,
                                        "month",
                                        Period.MONTH,
                                        "year",
                                        Period.YEAR))),
                entry.value("last_day_included", Values::flag),
                entry.value("has_total", Values::flag).orElse(true),
                entry.value("total_row", Values::name));
    }

    private static PathMatcher glob(String pattern) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + (pattern.startsWith("/") ? "" : "**/") + pattern);
        } catch (IllegalArgumentException e) {
            throw new BadValue(Text.quoted(pattern) + " is not a pattern such as usage-*.txt");
        }
    }

    private static Duration unit(String text) {
        return choice(
                text,
                Map.of(
                        "seconds",
                        Duration.ofSeconds(1),
                        "minutes",
                        Duration.ofMinutes(1),
                        "hours",
                        Duration.ofHours(1),
                        "days",
                        Duration.ofDays(1)));
    }

    private static <T> T choice(String text, Map<String, T> choices) {
        T chosen = choices.get(text.toLowerCase(Locale.ROOT).replace(' ', '_'));
        if (chosen == null) {
            throw new BadValue("found " + Text.quoted(text) + ", but it must be one of \""
                    + String.join("\", \"", new TreeSet<>(choices.keySet())) + "\"");
        }
        return chosen;
    }
}
