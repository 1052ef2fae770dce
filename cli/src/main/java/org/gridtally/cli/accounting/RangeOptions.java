package org.gridtally.cli.accounting;

import org.gridtally.core.UsageFailure;
import org.gridtally.core.time.DayRange;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --from} and {@code --to}. */
public final class RangeOptions {
    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first year, month or day: 2025, 2025-03 or 2025-03-17.")
    private @Nullable DayRange from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last year, month or day, included whole.")
    private @Nullable DayRange to;

    public boolean hasFrom() {
        return from != null;
    }

    public boolean hasTo() {
        return to != null;
    }

    /** An end that is not given is that of {@link DayRange#ALL}. */
    public DayRange days() {
        DayRange days =
                new DayRange((from == null ? DayRange.ALL : from).first(), (to == null ? DayRange.ALL : to).last());
        if (from != null && to != null && days.isEmpty()) {
            throw new UsageFailure("--from " + days.first() + " is after --to " + days.last() + ".");
        }
        return days.intersection(DayRange.ALL);
    }
}
