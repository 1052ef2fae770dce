package org.gridtally.core.tally;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.gridtally.core.rules.Score;
import org.gridtally.core.rules.Terms;
import org.gridtally.core.rules.Vo;
import org.gridtally.core.run.Owner;
import org.gridtally.core.run.Run;
import org.gridtally.core.time.Days;
import org.jspecify.annotations.Nullable;

/** Adds runs up by owner, VO and day. Reports on files, imports, verify and rebuild all count here. */
public final class Tally {
    /** Most runs start and end on one day, and so add the same to both bases: they are added once, to {@code both}. */
    private static final class Day {
        final Sums both = new Sums();

        @Nullable
        Sums endedOnly;

        @Nullable
        Sums spreadOnly;

        Sums endedOnly() {
            endedOnly = endedOnly != null ? endedOnly : new Sums();
            return endedOnly;
        }

        Sums spreadOnly() {
            spreadOnly = spreadOnly != null ? spreadOnly : new Sums();
            return spreadOnly;
        }

        Sums with(@Nullable Sums extra) {
            Sums sums = new Sums();
            sums.add(both);
            if (extra != null) {
                sums.add(extra);
            }
            return sums;
        }
    }

    private record Lane(Owner owner, Vo vo) {}

    private final Map<Lane, Map<Integer, Day>> lanes = new HashMap<>();
    /** A quicker way to the same days. */
    private final Map<Terms, Map<Integer, Day>> days = new HashMap<>();

    private int size;

    /** @param sign 1 to add the run, -1 to take it out */
    public void count(Run run, Terms terms, int sign) {
        Map<Integer, Day> ofOwner = days.get(terms);
        if (ofOwner == null) {
            ofOwner = lanes.computeIfAbsent(new Lane(terms.owner(), terms.vo()), lane -> new HashMap<>());
            days.put(terms, ofOwner);
        }
        Score score = terms.scorer().of(run.nodes());
        int lastDay = run.endDay();
        int firstDay = Days.ofEpochS(run.startS());
        Day last = day(ofOwner, lastDay);
        last.both.add(Measure.JOBS, sign);
        last.both.add(Measure.CORES, (long) sign * run.cores());
        last.both.add(Measure.MEASURED_JOBS, run.cpuMeasured() ? sign : 0);
        last.both.add(Measure.SCORED_JOBS, score != null ? sign : 0);
        if (firstDay == lastDay) {
            addShare(last.both, run, score, Share.WHOLE, sign);
            return;
        }
        addShare(last.endedOnly(), run, score, Share.WHOLE, sign);
        long spanS = run.endS() - run.startS();
        for (int day = firstDay; day <= lastDay; day++) {
            long fromS = day * Days.SECONDS - run.startS();
            Share share = new Share(Math.max(0, fromS), Math.min(spanS, fromS + Days.SECONDS), spanS);
            addShare(day(ofOwner, day).spreadOnly(), run, score, share, sign);
        }
    }

    /** The number of cells, which is what the tally's memory depends on. */
    public int size() {
        return size;
    }

    public void forEach(Consumer<Cell> action) {
        forEach(Comparator.comparing(Owner::user), action);
    }

    /** By day, then by owner. */
    public void forEach(Comparator<Owner> order, Consumer<Cell> action) {
        Map<Integer, List<Map.Entry<Lane, Day>>> byDay = new TreeMap<>();
        lanes.entrySet().stream()
                .sorted(Comparator.comparing(lane -> lane.getKey().owner, order))
                .forEachOrdered(lane -> lane.getValue()
                        .forEach((epochDay, day) -> byDay.computeIfAbsent(epochDay, key -> new ArrayList<>())
                                .add(Map.entry(lane.getKey(), day))));
        byDay.forEach((epochDay, entries) -> {
            LocalDate date = LocalDate.ofEpochDay(epochDay);
            for (Map.Entry<Lane, Day> entry : entries) {
                Day day = entry.getValue();
                action.accept(new Cell(
                        entry.getKey().owner,
                        entry.getKey().vo,
                        date,
                        day.with(day.endedOnly),
                        day.with(day.spreadOnly)));
            }
        });
    }

    private Day day(Map<Integer, Day> ofOwner, Integer epochDay) {
        Day day = ofOwner.get(epochDay);
        if (day == null) {
            day = new Day();
            ofOwner.put(epochDay, day);
            size++;
        }
        return day;
    }

    private static void addShare(Sums sums, Run run, @Nullable Score score, Share share, int sign) {
        long wallMs = sign * share.of(run.wallS() * 1000);
        long coreMs = wallMs * run.cores();
        long cpuMs = run.cpuMeasured() ? sign * share.of(run.cpuMs()) : 0;
        sums.add(Measure.WALL_MS, wallMs);
        sums.add(Measure.CORE_MS, coreMs);
        if (run.cpuMeasured()) {
            sums.add(Measure.CPU_MS, cpuMs);
            sums.add(Measure.MEASURED_CORE_MS, coreMs);
            sums.add(Measure.IDLE_CORE_MS, sign * share.of(run.idleCoreMs()));
        }
        if (score != null) {
            sums.add(Measure.SCORED_CORE_MS, coreMs);
            sums.addScored(Measure.CPU_HS06_MS, cpuMs, score.micro());
            sums.addScored(Measure.WALL_HS06_MS, wallMs, score.micro());
            sums.addScored(Measure.CORE_HS06_MS, coreMs, score.micro());
        }
        if (run.gpus() > 0) {
            sums.add(Measure.GPU_MS, wallMs * run.gpus());
        }
        if (run.memoryMib() > 0) {
            sums.add(Measure.MEMORY_MIB_S, sign * share.of(run.memoryMib() * run.wallS()));
        }
        if (run.energyJ() > 0) {
            sums.add(Measure.ENERGY_J, sign * share.of(run.energyJ()));
        }
    }

    /** A stretch of a run, in seconds from its start. */
    private record Share(long fromS, long toS, long spanS) {
        static final Share WHOLE = new Share(0, 1, 1);

        /** A difference of running totals, so that the shares of a run add up to exactly the whole. */
        long of(long total) {
            return toS - fromS == spanS ? total : upTo(total, toS) - upTo(total, fromS);
        }

        private long upTo(long total, long atS) {
            return total / spanS * atS + total % spanS * atS / spanS;
        }
    }
}
