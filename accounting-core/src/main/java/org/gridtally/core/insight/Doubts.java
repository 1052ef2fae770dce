package org.gridtally.core.insight;

import java.util.List;
import org.gridtally.core.tally.Sums;

/**
 * What can make the figures incomplete.
 *
 * @param freshness one row for each cluster
 * @param gaps one row for each cluster and day
 * @param imports the lines that they rejected, and how many are unfinished
 */
public record Doubts(
        List<Facts> freshness,
        List<Facts> gaps,
        Facts imports,
        Sums usage,
        List<Facts> unscoredNodes,
        List<Facts> unmatchedAccounts) {}
