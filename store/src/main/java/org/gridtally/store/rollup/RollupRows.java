package org.gridtally.store.rollup;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.gridtally.core.run.Owner;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.gridtally.core.tally.Tallies;
import org.gridtally.core.time.Period;
import org.gridtally.store.runs.Dictionary;

/** Turns tallies into the rows that they add to the rollups. Key numbers are all Long, so that keys compare. */
final class RollupRows {
    /** @param sums each a Long, or a BigDecimal in a column that has decimals */
    record Row(LocalDate periodStart, List<Object> key, Number[] sums) {}

    private static final List<Measure> TIMES =
            Measure.ALL.stream().filter(measure -> !measure.isCount()).toList();

    private record Usage(LocalDate periodStart, Sums ended, Sums spread) {}

    private RollupRows() {}

    /** A key can come more than once: the rows add up. */
    static void forEach(Tallies tallies, Dictionary dictionary, BiConsumer<Rollup, Row> action) {
        Map<List<Object>, Usage> voDays = new HashMap<>();
        Map<List<Object>, Usage> ownerMonths = new HashMap<>();
        tallies.usage().forEach(cell -> {
            Owner owner = cell.owner();
            Usage usage = new Usage(cell.day(), cell.ended(), cell.spread());
            String kind = cell.vo().kind().key();
            List<Object> ownerKey = List.of(
                    Period.DAY.key(),
                    cell.day(),
                    (long) dictionary.ownerId(owner),
                    cell.vo().name(),
                    kind);
            action.accept(Rollup.OWNER, row(ownerKey, usage));
            add(ownerMonths, Period.MONTH, ownerKey, usage);
            add(
                    voDays,
                    Period.DAY,
                    List.of(
                            "",
                            cell.day(),
                            (long) dictionary.clusterId(owner.cluster()),
                            owner.batchSystem().key(),
                            cell.vo().name(),
                            kind),
                    usage);
        });
        ownerMonths.forEach((key, usage) -> action.accept(Rollup.OWNER, row(key, usage)));
        Map<List<Object>, Usage> voPeriods = new HashMap<>();
        voDays.forEach((key, usage) -> Rollup.VO.periods().forEach(period -> add(voPeriods, period, key, usage)));
        voPeriods.forEach((key, usage) -> action.accept(Rollup.VO, row(key, usage)));
        tallies.bins()
                .forEach(bin -> action.accept(
                        Rollup.BIN,
                        row(
                                bin.month(),
                                bin.sums(),
                                bin.histogram().key(),
                                bin.month(),
                                (long) dictionary.clusterId(bin.cluster()),
                                bin.vo(),
                                bin.partition(),
                                (long) bin.lowerBound())));
        tallies.nodes()
                .forEach(node -> action.accept(
                        Rollup.NODE,
                        row(
                                node.month(),
                                node.sums(),
                                node.month(),
                                (long) dictionary.clusterId(node.cluster()),
                                node.name())));
    }

    /** Adds a day's usage to the period around it. Both tables' keys start with the period's kind and first day. */
    private static void add(Map<List<Object>, Usage> totals, Period period, List<Object> dayKey, Usage day) {
        LocalDate start = period.firstDay(day.periodStart);
        List<Object> key = new ArrayList<>(dayKey);
        key.set(0, period.key());
        key.set(1, start);
        Usage total = totals.computeIfAbsent(key, k -> new Usage(start, new Sums(), new Sums()));
        total.ended.add(day.ended);
        total.spread.add(day.spread);
    }

    private static Row row(List<Object> key, Usage usage) {
        Number[] sums = new Number[Measure.ALL.size() + TIMES.size()];
        int column = 0;
        for (Measure measure : Measure.ALL) {
            sums[column++] = value(usage.ended, measure);
        }
        for (Measure measure : TIMES) {
            sums[column++] = value(usage.spread, measure);
        }
        return new Row(usage.periodStart, key, sums);
    }

    private static Number value(Sums sums, Measure measure) {
        return measure.isScored() ? sums.get(measure) : Long.valueOf(sums.whole(measure));
    }

    private static Row row(LocalDate month, long[] sums, Object... key) {
        Number[] boxed = new Number[sums.length];
        Arrays.setAll(boxed, i -> sums[i]);
        return new Row(month, List.of(key), boxed);
    }
}
