package org.gridtally.core.insight;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Estimates a percentile of the queue wait from its bins. The dashboards do the same in SQL, and a test holds the two together. */
public final class WaitPercentile {
    private WaitPercentile() {}

    /**
     * A bin's waits are taken to lie evenly around their mean, as widely as the bin allows.
     *
     * @param bins in rising order, each with bin, jobs, wait_s and, but for the open one, last_value_s
     * @return seconds; null if no run has a known wait
     */
    public static @Nullable BigDecimal of(List<Facts> bins, int percent) {
        double rank = bins.stream()
                        .mapToDouble(bin -> bin.amount("jobs").doubleValue())
                        .sum()
                * percent
                / 100;
        double below = 0;
        for (Facts bin : bins) {
            double jobs = bin.amount("jobs").doubleValue();
            if (jobs > 0 && below + jobs >= rank) {
                double meanS = bin.amount("wait_s").doubleValue() / jobs;
                double halfS = meanS - bin.amount("bin").doubleValue();
                if (bin.number("last_value_s") != null) {
                    halfS = Math.min(halfS, bin.amount("last_value_s").doubleValue() - meanS);
                }
                return BigDecimal.valueOf(meanS + halfS * (2 * (rank - below) / jobs - 1));
            }
            below += jobs;
        }
        return null;
    }
}
