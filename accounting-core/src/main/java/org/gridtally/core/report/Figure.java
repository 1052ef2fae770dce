package org.gridtally.core.report;

import static org.gridtally.core.tally.Measure.CORES;
import static org.gridtally.core.tally.Measure.CORE_HS06_MS;
import static org.gridtally.core.tally.Measure.CORE_MS;
import static org.gridtally.core.tally.Measure.CPU_HS06_MS;
import static org.gridtally.core.tally.Measure.CPU_MS;
import static org.gridtally.core.tally.Measure.MEASURED_CORE_MS;
import static org.gridtally.core.tally.Measure.MEASURED_JOBS;
import static org.gridtally.core.tally.Measure.SCORED_CORE_MS;
import static org.gridtally.core.tally.Measure.SCORED_JOBS;
import static org.gridtally.core.tally.Measure.WALL_HS06_MS;
import static org.gridtally.core.tally.Measure.WALL_MS;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.gridtally.core.legacy.LegacyShare;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.jspecify.annotations.Nullable;

/** The figures that users see. Sums are divided here, and nowhere before. */
public enum Figure {
    JOBS,
    CPU_HOURS,
    WALL_HOURS,
    CORE_HOURS,
    CPU_HS06_HOURS,
    WALL_HS06_HOURS,
    CORE_HS06_HOURS,
    AVG_CORES,
    EFFICIENCY,
    CPU_COVERAGE,
    HS06_COVERAGE;

    private static final int DECIMALS = 6;
    private static final BigDecimal MS_PER_HOUR = BigDecimal.valueOf(3_600_000);

    private final String key = name().toLowerCase(Locale.ROOT);

    /** The spelling in JSON and CSV. */
    public String key() {
        return key;
    }

    /** Null when nothing was measured under the figure. */
    public @Nullable BigDecimal of(Sums sums) {
        return of(sums, LegacyShare.NONE);
    }

    /** For sums that may hold legacy totals, which need not have every figure. */
    public @Nullable BigDecimal of(Sums sums, LegacyShare legacy) {
        boolean wall = held(sums, WALL_MS, legacy.jobsWithoutWall());
        boolean core = held(sums, CORE_MS, legacy.jobsWithoutCoreTime());
        return switch (this) {
            case JOBS -> sums.get(Measure.JOBS);
            case CPU_HOURS -> measured(sums) ? hours(sums.get(CPU_MS)) : null;
            case WALL_HOURS -> wall ? hours(sums.get(WALL_MS)) : null;
            case CORE_HOURS -> core ? hours(sums.get(CORE_MS)) : null;
            case CPU_HS06_HOURS -> measuredAndScored(sums) ? hours(sums.get(CPU_HS06_MS)) : null;
            case WALL_HS06_HOURS -> wall && scored(sums) ? hours(sums.get(WALL_HS06_MS)) : null;
            case CORE_HS06_HOURS -> core && scored(sums) ? hours(sums.get(CORE_HS06_MS)) : null;
            case AVG_CORES ->
                sums.whole(CORES) == 0
                        ? null
                        : ratio(
                                sums.get(CORES),
                                BigDecimal.valueOf(sums.whole(Measure.JOBS) - legacy.jobsWithoutCores()));
            case EFFICIENCY ->
                ratio(BigDecimal.valueOf(sums.whole(CPU_MS) - legacy.unratedCpuMs()), sums.get(MEASURED_CORE_MS));
            case CPU_COVERAGE -> ratio(sums.get(MEASURED_CORE_MS), sums.get(CORE_MS));
            case HS06_COVERAGE -> ratio(sums.get(SCORED_CORE_MS), sums.get(CORE_MS));
        };
    }

    public static BigDecimal hours(BigDecimal ms) {
        return ms.divide(MS_PER_HOUR, DECIMALS, RoundingMode.HALF_UP);
    }

    /** Null if there is nothing to divide by. */
    public static @Nullable BigDecimal ratio(BigDecimal part, BigDecimal whole) {
        return whole.signum() == 0 ? null : part.divide(whole, DECIMALS, RoundingMode.HALF_UP);
    }

    /** A time is unknown if it is zero only because no job behind it has one. */
    private static boolean held(Sums sums, Measure time, long jobsWithout) {
        return sums.whole(time) != 0 || jobsWithout == 0 || jobsWithout != sums.whole(Measure.JOBS);
    }

    private static boolean measured(Sums sums) {
        return sums.whole(MEASURED_JOBS) != 0 || sums.whole(MEASURED_CORE_MS) != 0 || sums.whole(CPU_MS) != 0;
    }

    private static boolean scored(Sums sums) {
        return sums.whole(SCORED_JOBS) != 0
                || sums.whole(SCORED_CORE_MS) != 0
                || sums.get(CORE_HS06_MS).signum() != 0;
    }

    /** CPU time that scales to nothing was all on unscored nodes. */
    private static boolean measuredAndScored(Sums sums) {
        return sums.get(CPU_HS06_MS).signum() != 0 || (sums.whole(CPU_MS) == 0 && measured(sums) && scored(sums));
    }
}
