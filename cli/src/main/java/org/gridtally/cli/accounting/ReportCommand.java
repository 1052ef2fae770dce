package org.gridtally.cli.accounting;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gridtally.cli.Action;
import org.gridtally.cli.Context;
import org.gridtally.cli.Exit;
import org.gridtally.cli.Features;
import org.gridtally.cli.Terminal;
import org.gridtally.core.identity.MemoryLedger;
import org.gridtally.core.report.Query;
import org.gridtally.core.report.Report;
import org.gridtally.core.rules.Rules;
import org.gridtally.importer.pipeline.Sources;
import org.gridtally.reports.table.OutputFormat;
import org.gridtally.reports.usage.UsageTable;
import org.gridtally.store.imports.ImportCounts;
import org.gridtally.store.rollup.UsageQuery;
import org.gridtally.store.rules.StoredRules;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Print usage and efficiency, from files or from the database.")
final class ReportCommand extends Action {
    @Parameters(
            paramLabel = "FILE",
            description = "Files, folders or - to report on, with no database. Without any, the rollups are read.")
    private List<Path> files = new ArrayList<>();

    @Mixin
    private QueryOptions queryOptions;

    @Option(names = "--format", paramLabel = "F", description = "table (the default), csv or json.")
    private OutputFormat format = OutputFormat.TABLE;

    @Mixin
    private InputOptions input;

    @Override
    protected int run(Context context) {
        Query query = queryOptions.query();
        return files.isEmpty() ? fromDatabase(context, query) : fromFiles(context, query);
    }

    private int fromDatabase(Context context, Query query) {
        Report report = context.database().read(sql -> {
            StoredRules.check(sql, context.config().rules());
            return UsageQuery.run(sql, query);
        });
        print(context, report, Features.reportNotes(context, report));
        return Exit.DONE;
    }

    private int fromFiles(Context context, Query query) {
        Terminal terminal = context.terminal();
        MemoryLedger ledger = new MemoryLedger(context.config().rules().orElse(Rules.NONE), input.refuseTwins());
        ImportCounts others = FileReading.read(
                        terminal,
                        Sources.of(files, terminal.in()),
                        input.readOptions(context.config(), queryOptions.clusters(), List.of()),
                        ledger)
                .counts();
        if (others.notFinished() + others.neverStarted() + others.rejected() > 0) {
            terminal.say("Not counted: " + others.notFinished() + " not finished, " + others.neverStarted()
                    + " never started, " + others.rejected() + " rejected.");
        }
        print(context, ledger.report(query), List.of());
        return others.rejected() > 0 ? Exit.DIFFERENCES : Exit.DONE;
    }

    /** JSON and CSV have no place for notes, which then go to standard error. */
    private void print(Context context, Report report, List<String> notes) {
        format.write(UsageTable.of(report).withNotes(notes), context.terminal().out());
        if (format == OutputFormat.CSV || format == OutputFormat.JSON) {
            notes.forEach(context.terminal()::say);
        }
    }
}
