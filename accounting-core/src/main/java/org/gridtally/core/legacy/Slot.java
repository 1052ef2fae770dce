package org.gridtally.core.legacy;

import java.util.Comparator;
import java.util.stream.Stream;
import org.gridtally.core.run.BatchSystem;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;

/** Some days of one batch system on one cluster. Sources compete only within the same batch system and cluster. */
public record Slot(String cluster, BatchSystem batchSystem, DayRange days) {
    public static final Comparator<Slot> LONGEST_FIRST =
            Comparator.comparingLong((Slot slot) -> -slot.dayCount()).thenComparing(slot -> slot.days.first());

    long dayCount() {
        return days.last().toEpochDay() - days.first().toEpochDay() + 1;
    }

    public boolean overlaps(DayRange range) {
        return !days.intersection(range).isEmpty();
    }

    public boolean liesIn(DayRange range) {
        return days.intersection(range).equals(days);
    }

    /** Whether another slot competes with this one, and lies within its days. */
    public boolean holds(Slot other) {
        return other.liesIn(days) && equals(other.on(days));
    }

    Slot on(DayRange otherDays) {
        return new Slot(cluster, batchSystem, otherDays);
    }

    /** For people: 2000-06 for a whole month, 2000 for a whole year, or else the days. */
    public String label() {
        return Stream.of(Period.MONTH, Period.YEAR)
                .filter(period -> period.around(days.first()).equals(days))
                .map(period -> period.label(days.first()))
                .findFirst()
                .orElse(days.toString());
    }
}
