package org.gridtally.core.identity;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gridtally.core.legacy.LegacyReport;
import org.gridtally.core.legacy.Precedence;
import org.gridtally.core.legacy.TalliedLogs;
import org.gridtally.core.legacy.Verdict;
import org.gridtally.core.report.Query;
import org.gridtally.core.report.Report;
import org.gridtally.core.rules.Resolver;
import org.gridtally.core.rules.Rules;
import org.gridtally.core.run.Run;
import org.gridtally.core.tally.Tally;

/** The ledger of a report on files. */
public final class MemoryLedger implements Ledger {
    private final RunTable runs = new RunTable();
    private final Tally tally = new Tally();
    private final Resolver resolver;
    private final boolean refuseTwins;
    private final List<LegacyReport> reports = new ArrayList<>();
    private boolean rawIds;

    public MemoryLedger(Rules rules, boolean refuseTwins) {
        this.resolver = rules.resolver();
        this.refuseTwins = refuseTwins;
    }

    @Override
    public void add(List<Run> records) {
        Changes.sort(records);
        Changes changes = Changes.of(records, runs::of, refuseTwins);
        for (Run run : changes.removed()) {
            runs.remove(run);
            tally.count(run, resolver.of(run), -1);
        }
        for (Run run : changes.added()) {
            runs.add(run);
            tally.count(run, resolver.of(run), 1);
            rawIds |= run.rawId();
        }
    }

    /** Few, so that they are still in the processor's cache, and seldom outlive a garbage collection. */
    @Override
    public int batchRuns() {
        return 2048;
    }

    @Override
    public int addReports(List<LegacyReport> read) {
        List<LegacyReport> fresh = LegacyReport.fresh(reports, read, refuseTwins);
        reports.addAll(fresh);
        return fresh.size();
    }

    /** What became of each legacy report. */
    public List<Verdict> verdicts() {
        return reports.isEmpty() ? List.of() : precedence().verdicts();
    }

    /** Every run, without its name and exit status. */
    public void forEachRun(Consumer<Run> action) {
        runs.forEach(action);
    }

    public Report report(Query query) {
        if (rawIds && refuseTwins) {
            runs.forEach(new RawIdCheck()::see);
        }
        Report report = new Report(query);
        tally.forEach(report::offer);
        if (!reports.isEmpty()) {
            report.offerLegacy(precedence().entries(resolver));
        }
        return report;
    }

    private Precedence precedence() {
        return new Precedence(reports, new TalliedLogs(tally));
    }
}
