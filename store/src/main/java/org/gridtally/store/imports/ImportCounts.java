package org.gridtally.store.imports;

import java.util.Locale;

/** What became of an import's job records. */
public record ImportCounts(
        long newRuns, long corrected, long unchanged, long notFinished, long neverStarted, long rejected) {
    public static final ImportCounts NONE = new ImportCounts(0, 0, 0, 0, 0, 0);

    public ImportCounts plus(ImportCounts other) {
        return new ImportCounts(
                newRuns + other.newRuns,
                corrected + other.corrected,
                unchanged + other.unchanged,
                notFinished + other.notFinished,
                neverStarted + other.neverStarted,
                rejected + other.rejected);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%,d new, %,d corrected, %,d unchanged, %,d not finished, %,d never started, %,d rejected",
                newRuns,
                corrected,
                unchanged,
                notFinished,
                neverStarted,
                rejected);
    }
}
