package org.gridtally.store.collect;

import static org.gridtally.store.schema.tables.ImportLog.IMPORT_LOG;
import static org.gridtally.store.schema.tables.Run.RUN;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.gridtally.core.Text;
import org.gridtally.core.run.Run;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.imports.Import;
import org.gridtally.store.imports.ImportCounts;
import org.gridtally.store.runs.RunRows;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Keeps all that is collected from a cluster under one import number, so that polls do not bury people's imports. */
public final class StandingImport {
    private StandingImport() {}

    /**
     * Stores runs, and leaves the commit to the session. They go in as an import of their own and join the standing one
     * afterwards, so that a refusal, which takes its whole import out, cannot reach earlier polls.
     */
    public static ImportCounts add(WriteSession session, String cluster, List<Run> runs, boolean refuseTwins) {
        String source = Text.storable("the collector, from cluster " + cluster);
        Import.Result added = Import.run(session, source, refuseTwins, ledger -> {
            ledger.add(new ArrayList<>(runs));
            return ImportCounts.NONE;
        });
        DSLContext sql = session.sql();
        int standing = sql.select(DSL.min(IMPORT_LOG.IMPORT_ID))
                .from(IMPORT_LOG)
                .where(IMPORT_LOG.SOURCE.eq(source).and(IMPORT_LOG.REMOVED_S.isNull()))
                .fetchSingle()
                .value1();
        if (standing != added.number()) {
            Set<Integer> blocks = new TreeSet<>();
            runs.forEach(run -> blocks.add(RunRows.block(run.id())));
            sql.update(RUN)
                    .set(RUN.IMPORT_ID, standing)
                    .where(RUN.JOB_BLOCK.in(blocks).and(RUN.IMPORT_ID.eq(added.number())))
                    .execute();
            // Each poll reads some runs again, so a sum of the unchanged ones would say nothing.
            sql.update(IMPORT_LOG)
                    .set(
                            IMPORT_LOG.NEW_RUNS,
                            IMPORT_LOG.NEW_RUNS.plus(added.counts().newRuns()))
                    .set(
                            IMPORT_LOG.CORRECTED,
                            IMPORT_LOG.CORRECTED.plus(added.counts().corrected()))
                    .set(IMPORT_LOG.FINISHED_S, Instant.now().getEpochSecond())
                    .where(IMPORT_LOG.IMPORT_ID.eq(standing))
                    .execute();
            sql.deleteFrom(IMPORT_LOG)
                    .where(IMPORT_LOG.IMPORT_ID.eq(added.number()))
                    .execute();
        }
        return added.counts();
    }
}
