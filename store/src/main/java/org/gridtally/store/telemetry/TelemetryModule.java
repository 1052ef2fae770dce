package org.gridtally.store.telemetry;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.gridtally.core.Failure;
import org.gridtally.core.telemetry.Extraction;
import org.gridtally.core.telemetry.Payload;
import org.gridtally.store.db.Database;

/** The optional module, which holds the readers and DuckDB. All else about telemetry works without it. */
public interface TelemetryModule {
    /**
     * What every call needs.
     *
     * @param folder where the Parquet files are
     * @param say takes warnings, from any thread
     */
    record Setup(Path folder, Extraction extraction, Consumer<String> say) {}

    /** How to treat the files. */
    enum Mode {
        /** Read what has not been read. */
        NEW,
        /** The same for files that are being written, where a cut last row is no fault. */
        LIVE,
        /** Read everything. */
        AGAIN
    }

    /**
     * What reading LDMS files came to.
     *
     * @param unchangedFiles those that had been read before
     * @param skippedFiles those that are not LDMS files
     * @param failedFiles those that could not be read to their end
     * @param unknownRows those of samplers that are not configured
     */
    record Reading(
            long files,
            long unchangedFiles,
            long skippedFiles,
            long failedFiles,
            long rows,
            long cutRows,
            long badRows,
            long unknownRows,
            long absurdValues) {
        public static final Reading NONE = new Reading(0, 0, 0, 0, 0, 0, 0, 0, 0);

        public Reading plus(Reading more) {
            return new Reading(
                    files + more.files,
                    unchangedFiles + more.unchangedFiles,
                    skippedFiles + more.skippedFiles,
                    failedFiles + more.failedFiles,
                    rows + more.rows,
                    cutRows + more.cutRows,
                    badRows + more.badRows,
                    unknownRows + more.unknownRows,
                    absurdValues + more.absurdValues);
        }

        public long faults() {
            return skippedFiles + failedFiles + cutRows + badRows + unknownRows + absurdValues;
        }
    }

    /**
     * What joining came to. The last three count all samples of the hours that were joined.
     *
     * @param runs those whose series were written
     */
    record Joining(long hours, long newSamples, long runs, long ownSamples, long sharedSamples, long runlessSamples) {}

    /** Whether the module is on the class path. This loads none of it. */
    static boolean installed() {
        return ServiceLoader.load(TelemetryModule.class).stream().findAny().isPresent();
    }

    static TelemetryModule load() {
        return ServiceLoader.load(TelemetryModule.class)
                .findFirst()
                .orElseThrow(() -> new Failure(
                        "This needs the optional telemetry module. Install the package gridtally-telemetry."));
    }

    /** Turns LDMS files into samples that wait in the folder for {@link #join}. It needs no database. */
    Reading read(Setup setup, String cluster, List<Path> files, Mode mode);

    /** Files the waiting samples, joins again every hour whose runs have changed, and stores the runs' series. */
    Joining join(Setup setup, Database database);

    /**
     * Reads a prmon or PerfMonMT file.
     *
     * @param startS taken as the start of a payload whose file has no dates
     */
    Payload payload(Path file, long startS);

    /** @param environment the one that Slurm's commands are found and run in */
    Pools pools(Setup setup, Map<String, String> environment);
}
