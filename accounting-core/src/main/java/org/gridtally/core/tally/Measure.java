package org.gridtally.core.tally;

import java.util.List;
import java.util.Locale;

/** The additive sums from which every figure is derived. */
public enum Measure {
    JOBS,
    /** The cores of those jobs, added up. */
    CORES,
    /** Jobs whose CPU time was measured. */
    MEASURED_JOBS,
    /** Jobs that have a benchmark score. */
    SCORED_JOBS,
    CPU_MS,
    WALL_MS,
    CORE_MS,
    /** Core time of the runs whose CPU time was measured. */
    MEASURED_CORE_MS,
    /** Core time asked for and left unused. */
    IDLE_CORE_MS,
    /** Core time of the runs that have a score. */
    SCORED_CORE_MS,
    GPU_MS,
    /** Allocated memory × wall time. */
    MEMORY_MIB_S,
    ENERGY_J,
    CPU_HS06_MS,
    WALL_HS06_MS,
    CORE_HS06_MS;

    public static final List<Measure> ALL = List.of(values());

    private final String key = name().toLowerCase(Locale.ROOT);

    /** Counts fall on the run's last day on both bases. */
    public boolean isCount() {
        return compareTo(CPU_MS) < 0;
    }

    /** Time × score has decimals, and outgrows 64 bits. */
    public boolean isScored() {
        return compareTo(CPU_HS06_MS) >= 0;
    }

    /** The name of its column in the rollups. */
    public String column(Basis basis) {
        return basis == Basis.SPREAD && !isCount() ? "spread_" + key : key;
    }
}
