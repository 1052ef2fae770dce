package org.gridtally.core.time;

import java.time.LocalDate;

/** UTC days as numbers since 1970, which is how the tally handles them. */
public final class Days {
    public static final long SECONDS = 86_400;

    private Days() {}

    public static int ofEpochS(long epochS) {
        return (int) Math.floorDiv(epochS, SECONDS);
    }

    public static long startS(LocalDate day) {
        return day.toEpochDay() * SECONDS;
    }
}
