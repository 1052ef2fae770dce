package org.gridtally.store.runs;

import static org.gridtally.store.schema.tables.Cluster.CLUSTER;
import static org.gridtally.store.schema.tables.Run.RUN;
import static org.gridtally.store.schema.tables.RunBlock.RUN_BLOCK;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.gridtally.core.run.JobId;
import org.gridtally.core.run.Run;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;
import org.gridtally.store.db.Rows;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** Reads stored runs, by the time of their end or by job number. */
public final class RunScan {
    private final DSLContext sql;
    private final Dictionary dictionary;

    public RunScan(DSLContext sql) {
        this(sql, new Dictionary(sql));
    }

    public RunScan(DSLContext sql, Dictionary dictionary) {
        this.sql = sql;
        this.dictionary = dictionary;
    }

    /** The runs, reached through their index by time. Select from this with {@link #endedBetween}. */
    public static Table<?> byTime() {
        return RUN_BLOCK
                .straightJoin(RUN)
                .on(
                        RUN.JOB_BLOCK.eq(RUN_BLOCK.JOB_BLOCK),
                        RUN.CLUSTER_ID.eq(RUN_BLOCK.CLUSTER_ID),
                        RUN.END_S.between(RUN_BLOCK.FIRST_END_S, RUN_BLOCK.LAST_END_S));
    }

    /** Both ends are included. */
    public static Condition endedBetween(long firstS, long lastS) {
        return DSL.and(
                RUN_BLOCK.LAST_END_S.ge(firstS), RUN_BLOCK.FIRST_END_S.le(lastS), RUN.END_S.between(firstS, lastS));
    }

    /** For a scan by time. */
    public static Condition inClusters(Collection<String> clusters) {
        return RUN_BLOCK.CLUSTER_ID.in(
                DSL.select(CLUSTER.CLUSTER_ID).from(CLUSTER).where(CLUSTER.CLUSTER_.in(clusters)));
    }

    /** Streams the runs that ended on the days, in no set order. The action must not use the connection. */
    public void forEach(DayRange ended, Condition condition, Consumer<Run> action) {
        forEach(endedBetween(ended.startS(), ended.lastS()).and(condition), action);
    }

    /** The same, for a condition that holds {@link #endedBetween}. */
    public void forEach(Condition condition, Consumer<Run> action) {
        Rows.forEach(
                sql.select(RUN.fields()).from(byTime()).where(condition),
                row -> action.accept(RunRows.read(row, dictionary)));
    }

    /** Streams every run, task and component of a job number, in all clusters. */
    public void forEachOfJob(long number, Consumer<Run> action) {
        Rows.forEach(
                sql.select(RUN.fields())
                        .from(RUN)
                        .where(RUN.JOB_BLOCK.eq(RunRows.block(JobId.plain(number))), RUN.JOB.eq(number)),
                row -> action.accept(RunRows.read(row, dictionary)));
    }

    /** The months in which runs ended, the latest first. */
    public List<DayRange> months() {
        return sql.selectDistinct(RUN_BLOCK.MONTH_START)
                .from(RUN_BLOCK)
                .orderBy(RUN_BLOCK.MONTH_START.desc())
                .fetch(row -> Period.MONTH.around(row.value1()));
    }
}
