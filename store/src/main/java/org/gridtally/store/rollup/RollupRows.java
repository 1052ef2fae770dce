package org.gridtally.store.rollup;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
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
    record Row(LocalDate periodStart, List<Object> key, Number[] sums) {
        Object[] values() {
            Object[] values = Arrays.copyOf(key.toArray(), key.size() + sums.length);
            System.arraycopy(sums, 0, values, key.size(), sums.length);
            return values;
        }
    }

    private static final List<Measure> TIMES =
            Measure.ALL.stream().filter(measure -> !measure.isCount()).toList();

    private record Usage(LocalDate periodStart, Sums ended, Sums spread) {}

    private RollupRows() {}

    /** Each key comes once. The largest table's rows come in the order of its key, which fills its pages. */
    static void forEach(Tallies tallies, Dictionary dictionary, BiConsumer<Rollup, Row> action) {
        Map<List<Object>, Usage> voDays = new HashMap<>();
        Map<List<Object>, Usage> ownerMonths = new LinkedHashMap<>();
        tallies.usage().forEach(Comparator.comparingInt(dictionary::ownerId), cell -> {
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
        Map<List<Object>, Row> bins = new HashMap<>();
        tallies.bins()
                .forEach(bin -> add(
                        bins,
                        bin.month(),
                        bin.sums(),
                        bin.histogram().key(),
                        bin.month(),
                        (long) dictionary.clusterId(bin.cluster()),
                        bin.vo(),
                        bin.partition(),
                        (long) bin.lowerBound()));
        bins.values().forEach(row -> action.accept(Rollup.BIN, row));
        Map<List<Object>, Row> nodes = new HashMap<>();
        tallies.nodes()
                .forEach(node -> add(
                        nodes,
                        node.month(),
                        node.sums(),
                        node.month(),
                        (long) dictionary.clusterId(node.cluster()),
                        node.name()));
        nodes.values().forEach(row -> action.accept(Rollup.NODE, row));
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

    private static void add(Map<List<Object>, Row> rows, LocalDate month, long[] sums, Object... key) {
        Number[] totals = rows.computeIfAbsent(List.of(key), k -> new Row(month, k, new Number[sums.length])).sums;
        Arrays.setAll(totals, i -> totals[i] == null ? sums[i] : Math.addExact(totals[i].longValue(), sums[i]));
    }
}
