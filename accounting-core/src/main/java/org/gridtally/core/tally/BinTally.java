package org.gridtally.core.tally;

import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.gridtally.core.rules.Terms;
import org.gridtally.core.run.Run;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;

/** Sorts runs into the {@link Histogram}s by the month of their end. */
public final class BinTally {
    /** What each bin adds up, in the order of {@link Bin#sums}. */
    public static final List<String> SUMS =
            List.of("jobs", "core_ms", "measured_core_ms", "cpu_ms", "wait_s", "memory_mib_s", "peak_memory_mib_s");

    /** The same bin can come several times: add them. The partition is empty except for {@link Histogram#WAIT}. */
    public record Bin(
            Histogram histogram,
            LocalDate month,
            String cluster,
            String vo,
            String partition,
            int lowerBound,
            long[] sums) {}

    private record Group(LocalDate month, String cluster, String vo, String partition) {}

    /** The bins that an owner's last run went to, which its next run nearly always goes to as well. */
    private record Recent(int firstDay, int lastDay, long[][] bins) {}

    private static final Histogram[] HISTOGRAMS = Histogram.values();
    private static final int WIDTH = SUMS.size();

    private final Map<Group, long[][]> groups = new HashMap<>();
    private final Map<Terms, Recent> recent = new HashMap<>();
    private final long[] amounts = new long[WIDTH];

    public void count(Run run, Terms terms, int sign) {
        boolean memory = Histogram.hasMemory(run);
        amounts[0] = 1;
        amounts[1] = run.coreMs();
        amounts[2] = run.cpuMeasured() ? run.coreMs() : 0;
        amounts[3] = Math.max(0, run.cpuMs());
        amounts[4] = Math.max(0, run.waitS());
        amounts[5] = memory ? run.memoryMib() * run.wallS() : 0;
        amounts[6] = memory ? Histogram.peakMib(run) * run.wallS() : 0;
        long[][] bins = binsFor(terms, run.endDay());
        for (Histogram histogram : HISTOGRAMS) {
            int bin = histogram.binOf(run);
            long[] sums = bins[histogram.ordinal()];
            for (int i = 0; bin >= 0 && i < WIDTH; i++) {
                sums[bin * WIDTH + i] = Math.addExact(sums[bin * WIDTH + i], sign * amounts[i]);
            }
        }
    }

    /** The memory used, in units of about one {@link Tally} cell. */
    public int size() {
        return groups.size() * 10;
    }

    public void forEach(Consumer<Bin> action) {
        groups.forEach((group, bins) -> {
            for (Histogram histogram : HISTOGRAMS) {
                String partition = histogram == Histogram.WAIT ? group.partition : "";
                for (int bin = 0; bin < histogram.bins(); bin++) {
                    long[] sums = Arrays.copyOfRange(bins[histogram.ordinal()], bin * WIDTH, (bin + 1) * WIDTH);
                    if (!Arrays.equals(sums, new long[WIDTH])) {
                        action.accept(new Bin(
                                histogram,
                                group.month,
                                group.cluster,
                                group.vo,
                                partition,
                                histogram.lowerBound(bin),
                                sums));
                    }
                }
            }
        });
    }

    private long[][] binsFor(Terms terms, int endDay) {
        Recent last = recent.get(terms);
        if (last == null || endDay < last.firstDay || endDay > last.lastDay) {
            DayRange month = Period.MONTH.around(LocalDate.ofEpochDay(endDay));
            Group group = new Group(
                    month.first(),
                    terms.owner().cluster(),
                    terms.vo().name(),
                    terms.owner().partition());
            last = new Recent(
                    (int) month.first().toEpochDay(),
                    (int) month.last().toEpochDay(),
                    groups.computeIfAbsent(
                            group,
                            key -> Stream.of(HISTOGRAMS)
                                    .map(h -> new long[h.bins() * WIDTH])
                                    .toArray(long[][]::new)));
            recent.put(terms, last);
        }
        return last.bins;
    }
}
