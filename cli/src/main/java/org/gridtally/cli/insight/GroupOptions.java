package org.gridtally.cli.insight;

import java.util.ArrayList;
import java.util.List;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Query;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.time.Period;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --by} and {@code --period}. */
final class GroupOptions {
    @Option(
            names = "--by",
            paramLabel = "KEY",
            split = ",",
            description = "Group by vo, cluster, account, user or partition, as far as the figures are kept so.")
    private List<Dimension> by = new ArrayList<>();

    @Option(
            names = "--period",
            paramLabel = "P",
            description = "Rows for each day, week, month or year (UTC; ISO weeks).")
    private @Nullable Period period;

    Query query(QuestionOptions options, Basis basis, Dimension... byDefault) {
        return options.query(
                by.isEmpty() ? List.of(byDefault) : by.stream().distinct().toList(), period, basis);
    }
}
