package org.gridtally.importer.sacct;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.gridtally.core.Failure;
import org.gridtally.core.Text;
import org.gridtally.importer.input.Format;
import org.gridtally.importer.input.Input;
import org.gridtally.importer.input.ReadOptions;
import org.gridtally.importer.input.RunSink;

/** The output of sacct, however it was saved. */
public final class SacctFormat implements Format {
    /** Gives all that is stored of a run, on Slurm 22.05 to 26.05. The name goes last, where it does least harm. */
    public static final String RECOMMENDED_COMMAND = "SLURM_TIME_FORMAT=%s sacct -a -D -P --noconvert"
            + " -S YYYY-MM-DD -E now -o Cluster,JobID,JobIDRaw,Account,User,Group,Partition,QOS,State,ExitCode,"
            + "Submit,Start,End,ElapsedRaw,Suspended,TotalCPU,AllocCPUS,ReqCPUS,NNodes,NodeList,AllocTRES,MaxRSS,"
            + "TRESUsageInTot,Timelimit,ConsumedEnergyRaw,JobName";

    /** With {@code --fields}, whatever no other format has claimed is meant to be sacct output. */
    @Override
    public boolean recognises(Input input, ReadOptions options) {
        return !options.fields().isEmpty()
                || Spelling.detect(input.head(), List.of()).isPresent();
    }

    @Override
    public void read(Input input, ReadOptions options, RunSink sink) throws IOException {
        Spelling spelling = Spelling.detect(input.head(), options.fields()).orElseThrow(() -> unrecognised(options));
        Optional<String> shortcoming = spelling.splitter().layout().shortcoming();
        if (shortcoming.isPresent()) {
            throw new Failure(shortcoming.get());
        }
        new TextReader(input, options, spelling, sink).read();
    }

    private static Failure unrecognised(ReadOptions options) {
        return new Failure(
                options.fields().isEmpty()
                        ? "this is no sacct output with a header. Give --fields, or save it again with: "
                                + RECOMMENDED_COMMAND
                        : "its first lines do not fit the "
                                + Text.counted(options.fields().size(), "column")
                                + " of --fields. Give the list that sacct was given with --format, in the same order.");
    }
}
