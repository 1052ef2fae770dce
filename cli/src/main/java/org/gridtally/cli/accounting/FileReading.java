package org.gridtally.cli.accounting;

import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.gridtally.cli.Terminal;
import org.gridtally.core.identity.Ledger;
import org.gridtally.core.identity.MemoryLedger;
import org.gridtally.importer.input.ReadOptions;
import org.gridtally.importer.pipeline.Findings;
import org.gridtally.importer.pipeline.Pipeline;
import org.gridtally.importer.pipeline.Sources;

/** Runs the pipeline for a person: with a progress bar, and with rejected lines and notes on standard error. */
public final class FileReading {
    /** Less is read before a bar could be seen. */
    private static final long BAR_FROM_BYTES = 8 << 20;

    private FileReading() {}

    public static Findings read(Terminal terminal, Sources sources, ReadOptions options, Ledger ledger) {
        Findings findings = new Findings(rejection -> terminal.say("rejected " + rejection));
        if (terminal.interactive() && sources.totalBytes() >= BAR_FROM_BYTES) {
            try (ProgressBar bar = new ProgressBarBuilder()
                    .setTaskName("Reading")
                    .setInitialMax(sources.totalBytes())
                    .setUnit(" MiB", 1 << 20)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .clearDisplayOnFinish()
                    .build()) {
                Pipeline.run(sources, options, ledger, findings, bar::stepTo);
            }
        } else {
            Pipeline.run(sources, options, ledger, findings, bytes -> {});
        }
        findings.notes().forEach(terminal::say);
        if (ledger instanceof MemoryLedger memory) {
            Verdicts.say(terminal, memory.verdicts());
        }
        return findings;
    }
}
