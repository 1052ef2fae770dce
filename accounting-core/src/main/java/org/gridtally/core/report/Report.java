package org.gridtally.core.report;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.gridtally.core.legacy.LegacyShare;
import org.gridtally.core.legacy.RollupEntry;
import org.gridtally.core.tally.Cell;
import org.gridtally.core.tally.Sums;
import org.gridtally.core.time.DayRange;
import org.jspecify.annotations.Nullable;

/** The answer to a {@link Query}, gathered from cells or from stored sums. */
public final class Report {
    /** @param period its first day; null if the query names no period */
    public record Row(@Nullable LocalDate period, List<String> keys, Sums sums, LegacyShare legacy) {}

    private record Group(LocalDate period, List<String> keys) {}

    private final Query query;
    private final Map<LocalDate, Map<List<String>, Sums>> periods = new TreeMap<>();
    private final Map<Group, LegacyShare> legacyShares = new HashMap<>();
    private LegacyView legacy = LegacyView.NONE;
    private @Nullable DayRange daysWithUsage;

    public Report(Query query) {
        this.query = query;
    }

    public Query query() {
        return query;
    }

    /** Adds the cell if the query wants it. */
    public void offer(Cell cell) {
        Sums sums = cell.on(query.basis());
        if (query.range().contains(cell.day()) && query.keeps(cell.owner(), cell.vo()) && !sums.isZero()) {
            add(cell.day(), query.keysOf(cell.owner(), cell.vo()), sums);
            cover(new DayRange(cell.day(), cell.day()));
        }
    }

    /** Adds those of the legacy totals that the query wants and holds whole. Call it once, with all of them. */
    public void offerLegacy(List<RollupEntry> entries) {
        legacy = LegacyView.of(query, entries);
        for (RollupEntry entry : legacy.counted()) {
            DayRange days = entry.slot().days();
            List<String> keys = query.keysOf(entry.owner(), entry.vo());
            add(days.first(), keys, entry.sums());
            legacyShares.merge(new Group(periodOf(days.first()), keys), entry.share(), LegacyShare::plus);
            cover(days);
        }
    }

    public LegacyView legacy() {
        return legacy;
    }

    public LegacyShare legacyTotal() {
        return legacyShares.values().stream().reduce(LegacyShare.NONE, LegacyShare::plus);
    }

    /** Adds sums that belong to the period around a day. */
    public void add(LocalDate day, List<String> keys, Sums sums) {
        periods.computeIfAbsent(periodOf(day), first -> new HashMap<>())
                .computeIfAbsent(keys, group -> new Sums())
                .add(sums);
    }

    /** Widens the days that the heading names. */
    public void cover(DayRange days) {
        daysWithUsage = daysWithUsage == null ? days : daysWithUsage.span(days);
    }

    /** From the first day with usage to the last. */
    public Optional<DayRange> daysWithUsage() {
        return Optional.ofNullable(daysWithUsage);
    }

    /** By period, then by name. */
    public List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        periods.forEach((period, groups) -> groups.entrySet().stream()
                .filter(group -> !group.getValue().isZero())
                .sorted(Map.Entry.comparingByKey(Report::compare))
                .forEach(group -> rows.add(new Row(
                        query.period() == null ? null : period,
                        group.getKey(),
                        group.getValue(),
                        legacyShares.isEmpty()
                                ? LegacyShare.NONE
                                : legacyShares.getOrDefault(new Group(period, group.getKey()), LegacyShare.NONE)))));
        return rows;
    }

    public Sums total() {
        Sums total = new Sums();
        periods.values().forEach(groups -> groups.values().forEach(total::add));
        return total;
    }

    /** What has changed since an earlier answer to the same query. */
    public Report minus(Report earlier) {
        Report change = new Report(query);
        periods.forEach((period, groups) -> groups.forEach((keys, sums) -> change.add(period, keys, sums)));
        earlier.periods.forEach(
                (period, groups) -> groups.forEach((keys, sums) -> change.add(period, keys, sums.negated())));
        change.legacyShares.putAll(legacyShares);
        earlier.legacyShares.forEach(
                (group, share) -> change.legacyShares.merge(group, share.negated(), LegacyShare::plus));
        return change;
    }

    private LocalDate periodOf(LocalDate day) {
        return query.period() == null ? LocalDate.EPOCH : query.period().firstDay(day);
    }

    private static int compare(List<String> a, List<String> b) {
        for (int i = 0; i < a.size(); i++) {
            int order = a.get(i).compareTo(b.get(i));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
