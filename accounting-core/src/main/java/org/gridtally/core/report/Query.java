package org.gridtally.core.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gridtally.core.rules.Vo;
import org.gridtally.core.run.Owner;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;
import org.jspecify.annotations.Nullable;

/**
 * What a report is asked for.
 *
 * @param period null for one row per group over the whole range
 * @param filters the values to keep; a dimension that is absent keeps all
 * @param gridOnly leave out local work
 */
public record Query(
        List<Dimension> by,
        @Nullable Period period,
        Basis basis,
        DayRange range,
        Map<Dimension, Set<String>> filters,
        boolean gridOnly) {

    /** All usage on the ended basis. */
    public static Query of(@Nullable Period period, Dimension... by) {
        return new Query(List.of(by), period, Basis.ENDED, DayRange.ALL, Map.of(), false);
    }

    public boolean keeps(Owner owner, Vo vo) {
        for (Map.Entry<Dimension, Set<String>> filter : filters.entrySet()) {
            if (!filter.getValue().contains(filter.getKey().of(owner, vo))) {
                return false;
            }
        }
        return !gridOnly || vo.kind() == Vo.Kind.GRID;
    }

    public List<String> keysOf(Owner owner, Vo vo) {
        List<String> keys = new ArrayList<>(by.size());
        for (Dimension dimension : by) {
            keys.add(dimension.of(owner, vo));
        }
        return keys;
    }
}
