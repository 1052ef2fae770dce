package org.gridtally.importer.sacct.value;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Turns the stamps of {@link Timestamps} into epoch seconds, in one zone. An instance serves one thread. */
public final class ZoneClock {
    private static final int CACHED_DAYS = 4096;
    private static final int CHANGING = Integer.MIN_VALUE;

    private final ZoneRules rules;
    private final int[] days = new int[CACHED_DAYS];
    private final int[] offsetsS = new int[CACHED_DAYS];

    public ZoneClock(ZoneId zone) {
        rules = zone.getRules();
    }

    /** Epoch seconds; in the repeated hour of a clock change, the earlier reading. Other stamps pass unchanged. */
    public long earlier(long stamp) {
        return place(stamp, false);
    }

    /** As {@link #earlier}, but the later reading. */
    public long later(long stamp) {
        return place(stamp, true);
    }

    private long place(long stamp, boolean later) {
        if (!Timestamps.isLocal(stamp)) {
            return stamp;
        }
        long localS = stamp - Timestamps.LOCAL;
        int day = (int) (localS / 86_400);
        int slot = day & (CACHED_DAYS - 1);
        if (days[slot] != day) {
            int offsetS = offsetS(day * 86_400L, false);
            days[slot] = day;
            offsetsS[slot] = offsetS == offsetS(day * 86_400L + 86_399, true) ? offsetS : CHANGING;
        }
        return localS - (offsetsS[slot] == CHANGING ? offsetS(localS, later) : offsetsS[slot]);
    }

    private int offsetS(long localS, boolean later) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(localS, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = later ? rules.getTransition(time) : null;
        return (change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(time))
                .getTotalSeconds();
    }
}
