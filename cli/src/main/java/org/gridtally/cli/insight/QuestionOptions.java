package org.gridtally.cli.insight;

import java.util.List;
import org.gridtally.cli.accounting.FilterOptions;
import org.gridtally.cli.accounting.RangeOptions;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Query;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.time.Period;
import org.gridtally.reports.table.OutputFormat;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that every question takes. */
final class QuestionOptions {
    @Mixin
    private RangeOptions range;

    @Mixin
    private FilterOptions filters;

    @Option(names = "--format", paramLabel = "F", description = "table (the default), csv, json or html.")
    private OutputFormat format = OutputFormat.TABLE;

    OutputFormat format() {
        return format;
    }

    Query query(List<Dimension> by, @Nullable Period period, Basis basis) {
        return new Query(by, period, basis, range.days(), filters.filters(), false);
    }

    /** With no groups. */
    Query query() {
        return query(List.of(), null, Basis.ENDED);
    }
}
