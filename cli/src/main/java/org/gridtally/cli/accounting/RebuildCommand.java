package org.gridtally.cli.accounting;

import org.gridtally.cli.Action;
import org.gridtally.cli.Context;
import org.gridtally.cli.Exit;
import org.gridtally.core.Text;
import org.gridtally.store.rollup.Recount;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(description = "Apply the configuration's rules to all history, or mend the rollups.")
final class RebuildCommand extends Action {
    @Option(names = "--dry-run", description = "Show the change by month and VO, and change nothing.")
    private boolean dryRun;

    @Override
    protected int run(Context context) {
        Recount.Result result = Preview.writeOrPreview(context, dryRun, Recount::rebuild);
        context.terminal()
                .say((dryRun ? "Dry run: counted " : "Rebuilt from ") + Text.counted(result.runs(), "run") + " in "
                        + context.database().address() + "; " + Text.counted(result.differingRows(), "rollup row")
                        + (dryRun ? " would change." : " changed."));
        return Exit.DONE;
    }
}
