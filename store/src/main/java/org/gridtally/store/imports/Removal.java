package org.gridtally.store.imports;

import static org.gridtally.store.schema.tables.Run.RUN;
import static org.gridtally.store.schema.tables.RunBlock.RUN_BLOCK;

import java.util.List;
import org.gridtally.core.UsageFailure;
import org.gridtally.core.rules.Resolver;
import org.gridtally.core.tally.Tallies;
import org.gridtally.core.time.DayRange;
import org.gridtally.store.db.Background;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.legacy.StoredReports;
import org.gridtally.store.rollup.RollupWriter;
import org.gridtally.store.rules.StoredRules;
import org.gridtally.store.runs.Dictionary;
import org.gridtally.store.runs.RunBlocks;
import org.gridtally.store.runs.RunScan;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Takes runs out, and their share out of the rollups, in one transaction. Each method returns the number of runs. */
public final class Removal {
    private Removal() {}

    /** The runs and legacy reports that an import added. Its corrections to other imports' runs stay. */
    public static long ofImport(WriteSession session, int number) {
        if (ImportLog.find(session.sql(), number).isEmpty()) {
            throw new UsageFailure("There is no import " + number + ". 'gridtally status' lists them.");
        }
        ImportLog.markRemoved(session.sql(), number);
        long runs = remove(session, DayRange.ALL, RUN.IMPORT_ID.eq(number));
        StoredReports.removeImport(session, number);
        return runs;
    }

    /** Rolls back, and takes out what the import had already committed, if anything. */
    public static void ofFailedImport(WriteSession session, int number) {
        session.rollback();
        if (ImportLog.find(session.sql(), number)
                .filter(entry -> !entry.removed())
                .isPresent()) {
            ofImport(session, number);
            session.commit();
        }
    }

    /** The runs of a cluster that ended on the days, and its legacy reports that lie whole within them. */
    public static long ofRange(WriteSession session, String cluster, DayRange days) {
        long runs = remove(session, days, RunScan.inClusters(List.of(cluster)));
        StoredReports.removeRange(session, cluster, days);
        return runs;
    }

    private static long remove(WriteSession session, DayRange days, Condition condition) {
        DSLContext sql = session.sql();
        Resolver resolver = StoredRules.forWriting(session).resolver();
        Dictionary dictionary = new Dictionary(sql);
        RunScan scan = new RunScan(sql, dictionary);
        long removed = 0;
        try (Background background = new Background(session)) {
            RollupWriter rollups = new RollupWriter(background);
            for (DayRange month : scan.months()) {
                DayRange part = month.intersection(days);
                Condition chosen = RunScan.endedBetween(part.startS(), part.lastS())
                        .and(RUN_BLOCK.MONTH_START.eq(month.first()))
                        .and(condition);
                Tallies tallies = new Tallies(resolver);
                if (!part.isEmpty()) {
                    scan.forEach(chosen, tallies::subtract);
                }
                if (tallies.size() > 0) {
                    removed += sql.execute("DELETE {0} FROM {1} WHERE {2}", RUN, RunScan.byTime(), chosen);
                    RunBlocks.prune(sql, month);
                    rollups.add(tallies, dictionary);
                    background.idle();
                }
            }
        }
        return removed;
    }
}
