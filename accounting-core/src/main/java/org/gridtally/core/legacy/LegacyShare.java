package org.gridtally.core.legacy;

/**
 * How much of a sum comes from legacy reports, and what those do not hold.
 *
 * @param unratedCpuMs CPU time with no core time beside it, which efficiency must leave out
 */
public record LegacyShare(
        long jobs, long jobsWithoutCores, long jobsWithoutWall, long jobsWithoutCoreTime, long unratedCpuMs) {
    public static final LegacyShare NONE = new LegacyShare(0, 0, 0, 0, 0);

    public LegacyShare plus(LegacyShare other) {
        return new LegacyShare(
                jobs + other.jobs,
                jobsWithoutCores + other.jobsWithoutCores,
                jobsWithoutWall + other.jobsWithoutWall,
                jobsWithoutCoreTime + other.jobsWithoutCoreTime,
                unratedCpuMs + other.unratedCpuMs);
    }

    public LegacyShare negated() {
        return new LegacyShare(-jobs, -jobsWithoutCores, -jobsWithoutWall, -jobsWithoutCoreTime, -unratedCpuMs);
    }
}
