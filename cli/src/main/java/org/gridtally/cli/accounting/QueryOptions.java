package org.gridtally.cli.accounting;

import java.util.ArrayList;
import java.util.List;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Query;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.time.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that shape a report. */
public final class QueryOptions {
    @Option(
            names = "--by",
            paramLabel = "KEY",
            split = ",",
            description = "Group by vo (the default), cluster, account, user or partition.")
    private List<Dimension> by = new ArrayList<>();

    @Option(
            names = "--period",
            paramLabel = "P",
            description = "One row per day, week, month or year (UTC; ISO weeks).")
    private @Nullable Period period;

    @Option(
            names = "--basis",
            paramLabel = "B",
            description =
                    "ended (the default) counts a run in the period of its end; spread shares it over the days it ran.")
    private Basis basis = Basis.ENDED;

    @Mixin
    private RangeOptions range;

    @Mixin
    private FilterOptions filters;

    @Option(names = "--grid", description = "Only grid work: runs that a [[vo]] rule without local = true matches.")
    private boolean gridOnly;

    public List<String> clusters() {
        return filters.clusters();
    }

    public Query query() {
        return new Query(
                by.isEmpty() ? List.of(Dimension.VO) : by.stream().distinct().toList(),
                period,
                basis,
                range.days(),
                filters.filters(),
                gridOnly);
    }
}
