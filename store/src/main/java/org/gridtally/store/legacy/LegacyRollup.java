package org.gridtally.store.legacy;

import static org.gridtally.store.schema.tables.Cluster.CLUSTER;
import static org.gridtally.store.schema.tables.RollupLegacy.ROLLUP_LEGACY;

import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.gridtally.core.legacy.LegacyReport;
import org.gridtally.core.legacy.LegacyShare;
import org.gridtally.core.legacy.Precedence;
import org.gridtally.core.legacy.RollupEntry;
import org.gridtally.core.legacy.Slot;
import org.gridtally.core.run.BatchSystem;
import org.gridtally.core.run.Owner;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.gridtally.core.tally.Tally;
import org.gridtally.core.time.DayRange;
import org.gridtally.store.db.Batches;
import org.gridtally.store.db.Rows;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.rules.StoredRules;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The table of what legacy reports add to the rollups. It follows from the reports, the rules and the runs. */
public final class LegacyRollup {
    private LegacyRollup() {}

    /** Call it once a tally is in the rollups, before the commit. Without legacy reports it reads one empty table. */
    public static void afterRuns(WriteSession session, Tally changed) {
        List<DayRange> reported = StoredReports.days(session.sql());
        if (!reported.isEmpty()) {
            NavigableSet<LocalDate> days = new TreeSet<>();
            changed.forEach(cell -> days.add(cell.day()));
            if (!days.isEmpty()) {
                refresh(session, reported, new DayRange(days.first(), days.last()));
            }
        }
    }

    /** Makes the whole table again, and returns its {@link #differences} before. */
    public static List<String> rebuild(WriteSession session) {
        List<String> differing = differences(session.sql());
        if (!differing.isEmpty()) {
            session.sql().deleteFrom(ROLLUP_LEGACY).execute();
            replace(session, DayRange.ALL);
        }
        return differing;
    }

    /** Describes each row that is not as it should be. It needs only SELECT. */
    public static List<String> differences(DSLContext sql) {
        Map<List<Object>, Integer> balance = new LinkedHashMap<>();
        derive(sql, DayRange.ALL).forEach(row -> balance.merge(row, 1, Integer::sum));
        int columns = ROLLUP_LEGACY.fields().length;
        Rows.forEach(sql.selectFrom(ROLLUP_LEGACY), row -> {
            List<Object> values = new ArrayList<>();
            for (int column = 2; column <= columns; column++) {
                values.add(row.getObject(
                        column,
                        Objects.requireNonNull(ROLLUP_LEGACY.field(column - 1)).getType()));
            }
            balance.merge(values, -1, Integer::sum);
        });
        int keyColumns = ROLLUP_LEGACY.indexOf(ROLLUP_LEGACY.JOBS) - 1;
        return balance.entrySet().stream()
                .filter(entry -> entry.getValue() != 0)
                .map(entry -> ROLLUP_LEGACY.getName() + " " + entry.getKey().subList(0, keyColumns)
                        + " differs from the legacy reports")
                .distinct()
                .toList();
    }

    /**
     * The entries that overlap some days.
     *
     * @param byOwner false to add up the owners of each VO, whose names are then empty
     */
    public static List<RollupEntry> overlapping(DSLContext sql, DayRange days, boolean byOwner) {
        var t = ROLLUP_LEGACY;
        List<Field<?>> keys = new ArrayList<>(
                List.of(CLUSTER.CLUSTER_, t.BATCH_SYSTEM, t.FIRST_DAY, t.LAST_DAY, t.ROW_KIND, t.VO, t.VO_KIND));
        List<Field<?>> names = List.of(t.ACCOUNT, t.USER_NAME, t.GROUP_NAME, t.PARTITION_NAME, t.QOS);
        List<Field<?>> columns = new ArrayList<>(keys);
        names.forEach(name -> columns.add(byOwner ? name : DSL.inline("")));
        keys.addAll(byOwner ? names : List.of());
        int shareColumn = columns.size() + 1;
        Stream.of(t.JOBS_WITHOUT_CORES, t.JOBS_WITHOUT_WALL, t.JOBS_WITHOUT_CORE_TIME, t.UNRATED_CPU_MS)
                .forEach(column -> columns.add(DSL.sum(column)));
        List<RollupEntry> entries = new ArrayList<>();
        Rows.forEach(
                sql.select(columns)
                        .select(SumColumns.of(t, Basis.ENDED))
                        .from(t)
                        .join(CLUSTER)
                        .on(CLUSTER.CLUSTER_ID.eq(t.CLUSTER_ID))
                        .where(overlaps(days))
                        .groupBy(keys),
                row -> {
                    Slot slot = new Slot(
                            row.getString(1),
                            BatchSystem.ofKey(row.getString(2)),
                            new DayRange(row.getObject(3, LocalDate.class), row.getObject(4, LocalDate.class)));
                    RollupEntry.Kind kind =
                            RollupEntry.Kind.valueOf(row.getString(5).toUpperCase(Locale.ROOT));
                    Sums sums = SumColumns.read(row, columns.size() + 1);
                    LegacyShare share = new LegacyShare(
                            kind == RollupEntry.Kind.LOGS ? 0 : sums.whole(Measure.JOBS),
                            row.getLong(shareColumn),
                            row.getLong(shareColumn + 1),
                            row.getLong(shareColumn + 2),
                            row.getLong(shareColumn + 3));
                    entries.add(new RollupEntry(
                            slot, kind, StoredLogs.owner(row, 8, slot), StoredLogs.vo(row, 6), sums, share));
                });
        return entries;
    }

    static void refresh(WriteSession session, DayRange changed) {
        refresh(session, StoredReports.days(session.sql()), changed);
    }

    /** A change reaches only the reports that hold its days, and those that overlap them in turn. */
    private static void refresh(WriteSession session, List<DayRange> reported, DayRange changed) {
        Deque<DayRange> chains = new ArrayDeque<>();
        for (DayRange days : reported) {
            boolean joins =
                    !chains.isEmpty() && !chains.getLast().intersection(days).isEmpty();
            chains.add(joins ? chains.removeLast().span(days) : days);
        }
        chains.stream()
                .filter(chain -> !chain.intersection(changed).isEmpty())
                .reduce(DayRange::span)
                .ifPresent(days -> replace(session, days));
    }

    private static void replace(WriteSession session, DayRange days) {
        DSLContext sql = session.sql();
        sql.deleteFrom(ROLLUP_LEGACY).where(overlaps(days)).execute();
        int rowNo = sql.select(DSL.coalesce(DSL.max(ROLLUP_LEGACY.ROW_NO), 0))
                .from(ROLLUP_LEGACY)
                .fetchSingle()
                .value1();
        List<Object[]> rows = new ArrayList<>();
        for (List<Object> row : derive(sql, days)) {
            rows.add(Stream.concat(Stream.of(++rowNo), row.stream()).toArray());
        }
        Batches.insert(session, ROLLUP_LEGACY, rows);
    }

    /** The rows that the table should hold, without their numbers. */
    private static List<List<Object>> derive(DSLContext sql, DayRange days) {
        List<LegacyReport> reports = StoredReports.overlapping(sql, days);
        if (reports.isEmpty()) {
            return List.of();
        }
        Map<String, Short> clusterIds = sql.selectFrom(CLUSTER).fetchMap(CLUSTER.CLUSTER_, CLUSTER.CLUSTER_ID);
        return new Precedence(reports, new StoredLogs(sql))
                .entries(StoredRules.read(sql).resolver()).stream()
                        .map(entry -> row(
                                entry,
                                Objects.requireNonNull(
                                        clusterIds.get(entry.slot().cluster()))))
                        .toList();
    }

    private static List<Object> row(RollupEntry entry, short clusterId) {
        Slot slot = entry.slot();
        Owner owner = entry.owner();
        List<Object> row = new ArrayList<>(List.of(
                slot.days().first(),
                slot.days().last(),
                entry.kind().key(),
                clusterId,
                slot.batchSystem().key(),
                entry.vo().name(),
                entry.vo().kind().key(),
                owner.account(),
                owner.user(),
                owner.group(),
                owner.partition(),
                owner.qos()));
        for (Measure measure : Measure.ALL) {
            row.add(
                    measure.isScored()
                            ? entry.sums().get(measure)
                            : Long.valueOf(entry.sums().whole(measure)));
        }
        LegacyShare share = entry.share();
        row.addAll(List.of(
                share.jobsWithoutCores(), share.jobsWithoutWall(), share.jobsWithoutCoreTime(), share.unratedCpuMs()));
        return row;
    }

    private static Condition overlaps(DayRange days) {
        return ROLLUP_LEGACY.FIRST_DAY.le(days.last()).and(ROLLUP_LEGACY.LAST_DAY.ge(days.first()));
    }
}
