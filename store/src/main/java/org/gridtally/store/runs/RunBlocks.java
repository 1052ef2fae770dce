package org.gridtally.store.runs;

import static org.gridtally.store.schema.tables.Run.RUN;
import static org.gridtally.store.schema.tables.RunBlock.RUN_BLOCK;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.gridtally.core.run.Run;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;
import org.gridtally.store.db.Batches;
import org.gridtally.store.db.WriteSession;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Keeps {@code run_block}, the index of runs by time. A span may be wider than its runs need, never narrower. */
public final class RunBlocks {
    private record Key(int block, short clusterId, LocalDate month) {}

    private RunBlocks() {}

    /** The work of widening the spans to hold these runs, which come in order of id. */
    public static Consumer<WriteSession> covering(List<Run> runs, Dictionary dictionary) {
        Map<Key, long[]> spans = new LinkedHashMap<>();
        Run last = null;
        long[] span = {};
        for (Run run : runs) {
            long endS = run.endS();
            // An end within the last span is within its month too.
            if (last != null
                    && RunRows.block(run.id()) == RunRows.block(last.id())
                    && run.cluster().equals(last.cluster())
                    && endS >= span[0]
                    && endS <= span[1]) {
                continue;
            }
            Key key = new Key(
                    RunRows.block(run.id()),
                    dictionary.clusterId(run.cluster()),
                    Period.MONTH.firstDay(LocalDate.ofEpochDay(run.endDay())));
            span = spans.computeIfAbsent(key, k -> new long[] {endS, endS});
            span[0] = Math.min(span[0], endS);
            span[1] = Math.max(span[1], endS);
            last = run;
        }
        List<Object[]> rows = new ArrayList<>();
        spans.forEach((key, ends) -> rows.add(new Object[] {key.block, key.clusterId, key.month, ends[0], ends[1]}));
        return session -> Batches.upsert(
                session,
                RUN_BLOCK,
                List.of(
                        "first_end_s = LEAST(first_end_s, VALUES(first_end_s))",
                        "last_end_s = GREATEST(last_end_s, VALUES(last_end_s))"),
                rows);
    }

    /** Drops the spans of a month that no longer hold a run. */
    public static void prune(DSLContext sql, DayRange month) {
        sql.deleteFrom(RUN_BLOCK)
                .where(RUN_BLOCK.MONTH_START.eq(month.first()))
                .andNotExists(DSL.selectOne()
                        .from(RUN)
                        .where(
                                RUN.JOB_BLOCK.eq(RUN_BLOCK.JOB_BLOCK),
                                RUN.CLUSTER_ID.eq(RUN_BLOCK.CLUSTER_ID),
                                RUN.END_S.between(RUN_BLOCK.FIRST_END_S, RUN_BLOCK.LAST_END_S)))
                .execute();
    }

    /** Makes the whole index again from the runs. */
    public static void regenerate(DSLContext sql) {
        Field<LocalDate> month = DSL.field(
                "DATE_FORMAT(DATE '1970-01-01' + INTERVAL {0} SECOND, '%Y-%m-01')", LocalDate.class, RUN.END_S);
        sql.deleteFrom(RUN_BLOCK).execute();
        sql.insertInto(RUN_BLOCK)
                .select(DSL.select(RUN.JOB_BLOCK, RUN.CLUSTER_ID, month, DSL.min(RUN.END_S), DSL.max(RUN.END_S))
                        .from(RUN)
                        .groupBy(RUN.JOB_BLOCK, RUN.CLUSTER_ID, month))
                .execute();
    }
}
