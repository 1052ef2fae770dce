package org.gridtally.store.runs;

import static org.gridtally.store.schema.tables.Run.RUN;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gridtally.core.run.JobId;
import org.gridtally.core.run.Run;
import org.gridtally.core.run.State;
import org.gridtally.store.db.Rows;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The stored runs that one batch of records may repeat or correct. */
public final class KnownRuns {
    private record Stored(Run run, int importId, @Nullable Stored next) {}

    private final Map<JobId, Stored> byId = new HashMap<>();

    /** Reads the runs of some ids, which are in order and share a block. */
    void read(DSLContext sql, Dictionary dictionary, List<JobId> ids, Collection<Short> clusterIds, long endedSinceS) {
        long first = ids.get(0).number();
        long last = ids.get(ids.size() - 1).number();
        // A range reads faster than single rows, unless most of it is unwanted.
        Condition jobs = last - first < 4L * ids.size()
                ? RUN.JOB.between(first, last)
                : RUN.JOB.in(ids.stream().map(JobId::number).distinct().toList());
        // A huge array fills batch after batch with one job number.
        Condition tasks = first == last
                ? RUN.TASK.between(ids.get(0).task(), ids.get(ids.size() - 1).task())
                : DSL.noCondition();
        Rows.forEach(
                sql.select(RUN.fields())
                        .from(RUN)
                        .where(
                                RUN.JOB_BLOCK.eq(RunRows.block(ids.get(0))),
                                RUN.CLUSTER_ID.in(clusterIds),
                                jobs,
                                tasks,
                                RUN.END_S.ge(endedSinceS)),
                row -> {
                    Run run = RunRows.read(row, dictionary);
                    byId.put(run.id(), new Stored(run, RunRows.importId(row), byId.get(run.id())));
                });
    }

    /** In every cluster. */
    public List<Run> of(JobId id) {
        Stored stored = byId.get(id);
        if (stored == null) {
            return List.of();
        }
        List<Run> runs = new ArrayList<>(1);
        for (; stored != null; stored = stored.next) {
            runs.add(stored.run);
        }
        return runs;
    }

    /** A corrected run stays with the import that added it, so that removing the correcting import does not lose it. */
    public int importOf(Run run, int currentImport) {
        int found = currentImport;
        for (Stored stored = byId.get(run.id()); stored != null; stored = stored.next) {
            if (stored.run.cluster().equals(run.cluster())) {
                if (stored.run.endS() == run.endS()) {
                    return stored.importId;
                }
                found = stored.run.startS() == run.startS() && run.state() != State.RESIZING ? stored.importId : found;
            }
        }
        return found;
    }
}
