package org.gridtally.core.insight;

import java.util.Set;
import org.gridtally.core.run.State;
import org.jspecify.annotations.Nullable;

/**
 * What narrows a search of single runs, beside their owners and days.
 *
 * @param states empty for all
 * @param nameGlob with * and ?
 * @param maxEfficiency a fraction
 */
public record RunFilter(
        Set<State> states,
        @Nullable String nameGlob,
        @Nullable String node,
        @Nullable Double maxEfficiency,
        double minCoreHours) {
    public static RunFilter named(@Nullable String nameGlob) {
        return new RunFilter(Set.of(), nameGlob, null, null, 0);
    }
}
