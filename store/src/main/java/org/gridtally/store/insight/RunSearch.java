package org.gridtally.store.insight;

import static org.gridtally.store.insight.Views.column;
import static org.gridtally.store.insight.Views.columns;
import static org.gridtally.store.insight.Views.each;
import static org.gridtally.store.insight.Views.fetch;
import static org.gridtally.store.insight.Views.filter;
import static org.gridtally.store.insight.Views.filters;
import static org.gridtally.store.insight.Views.rowsOf;
import static org.gridtally.store.insight.Views.sumsOf;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.gridtally.core.insight.Facts;
import org.gridtally.core.insight.RunFilter;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Query;
import org.gridtally.core.run.HostList;
import org.gridtally.core.run.JobId;
import org.gridtally.core.run.State;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;
import org.gridtally.store.db.Rows;
import org.gridtally.store.runs.RunRows;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Finds single runs, and sums them by array or by name. Runs have no index but time, so a search reads all of its days. */
public final class RunSearch {
    /** About as many runs as the server reads in a tenth of a second. */
    private static final long QUICK_RUNS = 150_000;

    private static final int LEAST_DAYS = 31;
    private static final String BY_TIME = "staff_run_by_time";
    private static final String KEY = "job_block cluster_id job task start_s";
    private static final String RUN = """
            job_id job task cluster vo account user_name partition_name qos job_name state nodes start_s end_s wait_s wall_s \
            time_limit_s cores asked_cores gpus cpu_ms core_ms idle_core_ms efficiency memory_mib peak_memory_mib energy_j \
            exit_code exit_signal advice judged tasks failed""";
    private static final String COUNTS = "tasks done failed cancelled requeued_tasks requeues";
    private static final String TIMES = "core_ms measured_core_ms cpu_ms idle_core_ms";

    /** The orders of a list. Each puts the most notable run first. */
    public enum Order {
        END("end_s", false),
        WASTE("idle_core_ms", false),
        EFFICIENCY("efficiency", true),
        USAGE("core_ms", false),
        CORES("cores", false),
        WALL("wall_s", false),
        WAIT("wait_s", false),
        MEMORY("unused_memory_mib_s", false);

        private final String column;
        private final boolean rising;

        Order(String column, boolean rising) {
            this.column = column;
            this.rising = rising;
        }
    }

    private final Views views;

    RunSearch(Views views) {
        this.views = views;
    }

    /**
     * The days of the query to search, from the first month with a run of its owners to the last.
     *
     * @return empty if they have none
     */
    public Optional<DayRange> days(Query query) {
        List<LocalDate> ends = new ArrayList<>();
        Field<Object> month = column("period_start");
        for (boolean first : new boolean[] {true, false}) {
            fetch(views.select("staff_owner", List.of(month))
                            .where(rowsOf(Period.MONTH, query.range()), filters(query.filters()))
                            .orderBy(first ? month.asc() : month.desc())
                            .limit(1))
                    .forEach(row -> ends.add(LocalDate.parse(row.text("period_start"))));
        }
        return ends.isEmpty()
                ? Optional.empty()
                : Optional.of(new DayRange(
                                ends.get(0), Period.MONTH.around(ends.get(1)).last())
                        .intersection(query.range()));
    }

    /** The last of the days that can be searched quickly: all of them on a small site, and never fewer than 31. */
    public DayRange quickDays(DayRange days) {
        List<Facts> counts = views.sums("rollup_vo", columns("period_start"), "jobs", rowsOf(Period.DAY, days));
        long runs = 0;
        for (int i = counts.size() - 1; i >= 0; i--) {
            runs += counts.get(i).amount("jobs").longValue();
            if (runs > QUICK_RUNS && counts.size() - i > LEAST_DAYS) {
                return new DayRange(
                        LocalDate.parse(counts.get(i).text("period_start")).plusDays(1), days.last());
            }
        }
        return days;
    }

    public List<Facts> list(Query query, DayRange days, RunFilter filter, Order order, int limit) {
        Condition wanted = owners(query, days).and(matching(filter, days));
        if (order != Order.END) {
            return first(ended(days).and(wanted), order, limit);
        }
        // The latest runs are found in the latest days, so most lists need few of them.
        List<Facts> runs = new ArrayList<>();
        LocalDate last = days.last();
        for (long length = 1; runs.size() < limit && !last.isBefore(days.first()); length *= 2) {
            runs.addAll(first(
                    ended(new DayRange(last.minusDays(length - 1), last).intersection(days))
                            .and(wanted),
                    order,
                    limit - runs.size()));
            last = last.minusDays(length);
        }
        return runs;
    }

    /** Every run of the id; of a bare number, those of all its tasks and components too. */
    public List<Facts> job(JobId id, Query query) {
        return fetch(views.select("staff_run", columns(RUN))
                .where(
                        ofJobs(List.of(id.number())),
                        id.isPlain() ? DSL.noCondition() : column("task").eq(id.task()))
                .and(narrowing(query))
                .orderBy(column("cluster"), DSL.field("ABS(task + 1)"), column("start_s")));
    }

    /** The arrays whose tasks ended last within the days, each with all its runs, whenever they ended. */
    public List<Facts> arrays(Query query, DayRange days, RunFilter filter, int limit) {
        List<Facts> latest = fetch(views.select(BY_TIME, columns("cluster_id job"))
                .where(ended(days), column("task").ge(0), owners(query, days), matching(filter, days))
                .groupBy(columns("cluster_id job"))
                .orderBy(DSL.field("MAX(end_s)").desc(), column("job").desc())
                .limit(limit));
        Set<List<BigDecimal>> found = latest.stream().map(RunSearch::arrayKey).collect(Collectors.toSet());
        return arraysWhere(ofJobs(latest.stream()
                                .map(row -> row.amount("job").longValue())
                                .toList())
                        .and(filters(query.filters())))
                .stream()
                // Job numbers come round again, so one can also be another user's array of long ago.
                .filter(array -> found.contains(arrayKey(array))
                        && array.amount("last_end_s").longValue() >= days.startS())
                .limit(limit)
                .toList();
    }

    public List<Facts> arrays(List<Long> numbers, Query query, RunFilter filter) {
        return arraysWhere(DSL.and(ofJobs(numbers), narrowing(query), matching(filter, query.range())));
    }

    /** The runs of the days by their job's name, the largest usage first. */
    public List<Facts> campaigns(Query query, DayRange days, RunFilter filter, int limit) {
        // Summing each count of each run would take three times as long. Doubles hold the times exactly, up to 2^53 ms.
        List<Field<?>> ofFate = runColumns("job_name " + COUNTS);
        ofFate.addAll(each("SUM(1e0 * {0})", TIMES));
        List<Field<?>> ofName = columns("job_name");
        ofName.addAll(each("SUM({0} * runs)", COUNTS));
        ofName.addAll(sumsOf("runs " + TIMES));
        ofName.addAll(each("MIN({0})", "first_start_s"));
        ofName.addAll(each("MAX({0})", "last_end_s"));
        return fetch(views.select(
                        views.select(BY_TIME, ofFate)
                                .where(ended(days), owners(query, days), matching(filter, days))
                                .groupBy(columns("job_name fate")),
                        ofName)
                .groupBy(column("job_name"))
                .orderBy(DSL.field("SUM(core_ms)").desc(), column("job_name"))
                .limit(limit));
    }

    private List<Facts> arraysWhere(Condition where) {
        List<Field<?>> columns = runColumns("cluster_id job cluster user_name");
        columns.addAll(sumsOf(COUNTS + " " + TIMES));
        columns.addAll(each("MIN({0})", "job_name"));
        return fetch(views.select("staff_run", columns)
                .where(where, column("task").ge(0))
                .groupBy(columns("cluster_id job cluster user_name"))
                .orderBy(column("last_end_s").desc(), column("job").desc()));
    }

    private static List<BigDecimal> arrayKey(Facts row) {
        return List.of(row.amount("cluster_id"), row.amount("job"));
    }

    private static List<Field<?>> runColumns(String keys) {
        List<Field<?>> columns = columns(keys);
        columns.add(DSL.count().as("runs"));
        columns.add(DSL.field("MIN(start_s)").as("first_start_s"));
        columns.add(DSL.field("MAX(end_s)").as("last_end_s"));
        return columns;
    }

    /** Sorts narrow keys, and only then fetches the rest. */
    private List<Facts> first(Condition where, Order order, int limit) {
        Field<Object> by = column(order.column);
        var sort = List.of(
                order.rising ? by.asc() : by.desc(),
                column("job").desc(),
                column("task").desc(),
                column("start_s").desc());
        return fetch(views.select("staff_run", columns(RUN))
                .join(views.select(BY_TIME, columns(KEY))
                        .where(where, by.isNotNull())
                        .orderBy(sort)
                        .limit(limit)
                        .asTable("found"))
                .using(columns(KEY))
                .orderBy(sort));
    }

    /** The query's filters, as numbers of owners. Only one who has changed VO needs each run's to be looked up. */
    private Condition owners(Query query, DayRange days) {
        if (query.filters().isEmpty()) {
            return DSL.noCondition();
        }
        Map<Dimension, Set<String>> names = new HashMap<>(query.filters());
        Set<String> vos = names.remove(Dimension.VO);
        List<BigDecimal> always = new ArrayList<>();
        List<BigDecimal> atTimes = new ArrayList<>();
        List<Facts> owners = fetch(
                views.select("staff_owner", columns("owner_id vo")).where(rowsOf(Period.MONTH, days), filters(names)));
        for (List<Facts> rows : Facts.grouped(owners, List.of("owner_id"))) {
            long kept = rows.stream()
                    .filter(row -> vos == null || vos.contains(row.text("vo")))
                    .count();
            if (kept > 0) {
                (kept == rows.size() ? always : atTimes).add(rows.get(0).amount("owner_id"));
            }
        }
        return column("owner_id").in(always).or(column("owner_id").in(atTimes).and(filter(query, Dimension.VO)));
    }

    private Condition matching(RunFilter filter, DayRange days) {
        List<Condition> all = new ArrayList<>();
        if (!filter.states().isEmpty()) {
            all.add(column("state_code")
                    .in(filter.states().stream().map(State::code).toList()));
        }
        if (filter.nameGlob() != null) {
            all.add(column("job_name")
                    .like(DSL.escape(filter.nameGlob(), '!').replace('*', '%').replace('?', '_'), '!'));
        }
        if (filter.node() != null) {
            all.add(column("nodes").in(listsWith(filter.node(), days)));
        }
        if (filter.maxEfficiency() != null) {
            all.add(column("efficiency").le(filter.maxEfficiency()));
        }
        if (filter.minCoreHours() > 0) {
            all.add(column("core_ms").ge(filter.minCoreHours() * 3_600_000));
        }
        return DSL.and(all);
    }

    /** The host lists of those days that hold the node. SQL cannot expand them. */
    private Set<String> listsWith(String node, DayRange days) {
        Set<String> lists = new HashSet<>(Set.of(node));
        Field<Object> nodes = column("nodes");
        Rows.forEach(
                views.select(BY_TIME, List.of(nodes))
                        .where(ended(days), nodes.like("%[%").or(nodes.like("%,%"))),
                row -> {
                    if (HostList.expand(row.getString(1)).contains(node)) {
                        lists.add(row.getString(1));
                    }
                });
        return lists;
    }

    private static Condition narrowing(Query query) {
        return column("end_s")
                .between(query.range().startS(), query.range().lastS())
                .and(filters(query.filters()));
    }

    private static Condition ofJobs(List<Long> numbers) {
        return DSL.or(
                DSL.falseCondition(),
                DSL.or(numbers.stream()
                        .map(number -> column("job_block")
                                .eq(RunRows.block(JobId.plain(number)))
                                .and(column("cluster_id")
                                        .in(DSL.select(column("cluster_id")).from("cluster")))
                                .and(column("job").eq(number)))
                        .toList()));
    }

    private static Condition ended(DayRange days) {
        return DSL.and(
                column("last_end_s").ge(days.startS()),
                column("first_end_s").le(days.lastS()),
                column("end_s").between(days.startS(), days.lastS()));
    }
}
