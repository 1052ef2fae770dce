package org.gridtally.store.imports;

import static org.gridtally.store.schema.tables.Run.RUN;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.gridtally.core.identity.Changes;
import org.gridtally.core.identity.Ledger;
import org.gridtally.core.identity.WouldCountTwice;
import org.gridtally.core.legacy.LegacyReport;
import org.gridtally.core.run.JobHistory;
import org.gridtally.core.run.Run;
import org.gridtally.core.tally.Tallies;
import org.gridtally.core.tally.Tally;
import org.gridtally.store.db.Background;
import org.gridtally.store.db.Batches;
import org.gridtally.store.db.LoadedRows;
import org.gridtally.store.db.RowSink;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.legacy.LegacyRollup;
import org.gridtally.store.legacy.StoredReports;
import org.gridtally.store.rollup.RollupWriter;
import org.gridtally.store.rules.StoredRules;
import org.gridtally.store.runs.Dictionary;
import org.gridtally.store.runs.KnownRuns;
import org.gridtally.store.runs.RawIds;
import org.gridtally.store.runs.RunBlocks;
import org.gridtally.store.runs.RunLookup;
import org.gridtally.store.runs.RunRows;
import org.jooq.Condition;
import org.jooq.Field;
import org.jooq.impl.DSL;

/**
 * The ledger of one numbered import. Runs and their rollups are committed together, so a crash leaves whole batches
 * only.
 */
public final class Import implements Ledger {
    private static final int MIN_RUNS_PER_COMMIT = 100_000;
    private static final int MAX_RUNS_PER_COMMIT = 1_000_000;
    /** Shuffled input touches most rollup rows in every batch, so a commit waits until it has this many runs for each. */
    private static final int RUNS_PER_CELL = 8;
    /** Bounds the memory: about 100 MB. */
    private static final int MAX_CELLS = 200_000;

    private static final int BYTES_PER_ROW = 150;

    /** Two batches of this size take about 150 MB. */
    private static final int MAX_GATHERED_RUNS = 340_000;

    /** Logs in order of end jump about too, but only among the jobs of some days. */
    private static final int NEAR_BLOCKS = 64;

    /** What an import did. */
    public record Result(int number, ImportCounts counts) {}

    private final Background background;
    private final boolean refuseTwins;
    private final boolean localLoads;
    private final int number;
    private final Dictionary dictionary;
    private final RunLookup lookup;
    private final RawIds rawIds;
    private final RollupWriter rollups;
    private Tallies tallies;
    private ImportCounts counts = ImportCounts.NONE;
    private int uncommittedRuns;

    private Import(WriteSession session, Background background, String source, boolean refuseTwins) {
        this.background = background;
        this.refuseTwins = refuseTwins;
        tallies = new Tallies(StoredRules.forWriting(session).resolver());
        localLoads = LoadedRows.allowed(session.sql());
        rollups = new RollupWriter(background);
        number = ImportLog.begin(session.sql(), source);
        dictionary = new Dictionary(session.sql());
        lookup = new RunLookup(session.sql(), dictionary);
        rawIds = new RawIds(session.sql(), dictionary);
    }

    /**
     * Runs one import. Its last batch is left for the session to commit, so that the caller can add to that transaction.
     *
     * @param feed adds the records, and returns the counts of those that were not runs
     * @throws WouldCountTwice after taking out what this import had added, since that was misread too
     */
    public static Result run(
            WriteSession session, String source, boolean refuseTwins, Function<Import, ImportCounts> feed) {
        int number = 0;
        try (Background background = new Background(session)) {
            Import started = new Import(session, background, source, refuseTwins);
            number = started.number;
            ImportCounts others = feed.apply(started);
            started.counts = started.counts.plus(others);
            started.flush(true);
            background.idle();
            return new Result(number, started.counts);
        } catch (WouldCountTwice e) {
            Removal.ofFailedImport(session, number);
            throw e;
        }
    }

    public int number() {
        return number;
    }

    /** Shuffled input is gathered and sorted, so that it goes into the table in a few passes. */
    @Override
    public boolean wantsMore(List<Run> gathered) {
        int farJumps = 0;
        for (int i = gathered.size() - batchRuns() + 1; i < gathered.size(); i++) {
            farJumps += Math.abs(RunRows.block(gathered.get(i).id())
                                    - RunRows.block(gathered.get(i - 1).id()))
                            > NEAR_BLOCKS
                    ? 1
                    : 0;
        }
        return gathered.size() < MAX_GATHERED_RUNS && farJumps > batchRuns() / 2;
    }

    @Override
    public void add(List<Run> records) {
        Changes.sort(records);
        for (int from = 0, to; from < records.size(); from = to) {
            to = Math.min(records.size(), from + batchRuns());
            while (to < records.size()
                    && records.get(to).id().equals(records.get(to - 1).id())) {
                to++;
            }
            addSorted(records.subList(from, to));
        }
    }

    private void addSorted(List<Run> records) {
        KnownRuns known = lookup.find(records, background::idle);
        Changes changes = Changes.of(records, known::of, refuseTwins);
        counts = counts.plus(new ImportCounts(
                changes.count(JobHistory.Outcome.NEW),
                changes.count(JobHistory.Outcome.CORRECTED),
                changes.count(JobHistory.Outcome.UNCHANGED),
                0,
                0,
                0));
        if (!changes.removed().isEmpty()) {
            delete(changes.removed());
        }
        if (!changes.added().isEmpty()) {
            insert(changes.added(), known);
        }
        uncommittedRuns += changes.added().size();
        long due = Math.min(MAX_RUNS_PER_COMMIT, Math.max(MIN_RUNS_PER_COMMIT, (long) RUNS_PER_CELL * tallies.size()));
        if (uncommittedRuns >= due || tallies.size() >= MAX_CELLS) {
            flush(false);
            background.submit(WriteSession::commit);
        }
    }

    @Override
    public int addReports(List<LegacyReport> reports) {
        AtomicInteger fresh = new AtomicInteger();
        background.submit(session -> fresh.set(StoredReports.add(session, number, reports, dictionary, refuseTwins)));
        background.idle();
        return fresh.get();
    }

    private void delete(List<Run> runs) {
        List<Object[]> keys = new ArrayList<>();
        for (Run run : runs) {
            tallies.subtract(run);
            keys.add(new Object[] {
                RunRows.block(run.id()),
                dictionary.clusterId(run.cluster()),
                run.id().number(),
                run.id().task(),
                run.startS()
            });
        }
        List<Condition> key = Stream.<Field<?>>of(RUN.JOB_BLOCK, RUN.CLUSTER_ID, RUN.JOB, RUN.TASK, RUN.START_S)
                .map(column -> DSL.condition("{0} = {1}", column, DSL.param(column)))
                .toList();
        background.submit(
                session -> Batches.run(session, session.sql().deleteFrom(RUN).where(key), keys));
    }

    private void insert(List<Run> runs, KnownRuns known) {
        RowSink rows = RowSink.of(RUN, localLoads, runs.size() * BYTES_PER_ROW);
        for (Run run : runs) {
            RunRows.write(run, known.importOf(run, number), dictionary, rows);
        }
        Consumer<WriteSession> index = RunBlocks.covering(runs, dictionary);
        background.submit(dictionary.takeUnsaved().andThen(rows::store).andThen(index));
        runs.forEach(tallies::add);
        lookup.added(runs);
        rawIds.check(runs, background, refuseTwins);
    }

    private void flush(boolean finished) {
        rollups.add(tallies, dictionary);
        Tally added = tallies.usage();
        background.submit(session -> LegacyRollup.afterRuns(session, added));
        tallies = new Tallies(tallies.resolver());
        uncommittedRuns = 0;
        ImportCounts soFar = counts;
        background.submit(session -> ImportLog.update(session.sql(), number, soFar, finished));
    }
}
