package org.gridtally.cli.accounting;

import java.util.function.Function;
import org.gridtally.cli.Context;
import org.gridtally.cli.Features;
import org.gridtally.core.report.Dimension;
import org.gridtally.core.report.Query;
import org.gridtally.core.report.Report;
import org.gridtally.core.time.Period;
import org.gridtally.reports.table.TextTable;
import org.gridtally.reports.usage.UsageTable;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.rollup.UsageQuery;

/** A dry run: the real work in a transaction that is rolled back, and a table of what it changed. */
final class Preview {
    private static final Query BY_MONTH_AND_VO = Query.of(Period.MONTH, Dimension.VO);

    private Preview() {}

    static <T> T writeOrPreview(Context context, boolean dryRun, Function<WriteSession, T> work) {
        if (!dryRun) {
            T result = context.database().write(context.writeOptions(false), work);
            Features.storeSettings(context);
            return result;
        }
        return context.database().write(context.writeOptions(true), session -> {
            Report before = UsageQuery.run(session.sql(), BY_MONTH_AND_VO);
            T result = work.apply(session);
            Report change = UsageQuery.run(session.sql(), BY_MONTH_AND_VO).minus(before);
            TextTable.write(UsageTable.ofChange(change), context.terminal().out());
            return result;
        });
    }
}
