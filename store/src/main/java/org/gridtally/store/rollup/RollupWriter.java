package org.gridtally.store.rollup;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gridtally.core.tally.Tallies;
import org.gridtally.core.time.DayRange;
import org.gridtally.store.db.Background;
import org.gridtally.store.db.Batches;
import org.gridtally.store.runs.Dictionary;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** Adds differences to the rollups, within the transaction that changes the runs. */
public final class RollupWriter {
    private static final int ROWS_PER_STEP = 4000;

    private final Background background;
    private final Map<Rollup, List<Object[]>> pending = new EnumMap<>(Rollup.class);
    /** Where rows may have dropped to nothing. */
    private final Map<Rollup, DayRange> shrunk = new EnumMap<>(Rollup.class);

    RollupWriter(Background background) {
        this.background = background;
    }

    public static void add(Tallies tallies, Dictionary dictionary, Background background) {
        RollupWriter writer = new RollupWriter(background);
        RollupRows.forEach(tallies, dictionary, writer::add);
        writer.finish();
    }

    void add(Rollup rollup, RollupRows.Row row) {
        Object[] values = Arrays.copyOf(row.key().toArray(), row.key().size() + row.sums().length);
        System.arraycopy(row.sums(), 0, values, row.key().size(), row.sums().length);
        boolean anything = false;
        boolean negative = false;
        for (Number sum : row.sums()) {
            int sign = sum instanceof BigDecimal decimal ? decimal.signum() : Long.signum(sum.longValue());
            anything |= sign != 0;
            negative |= sign < 0;
        }
        if (negative) {
            shrunk.merge(rollup, new DayRange(row.periodStart(), row.periodStart()), DayRange::span);
        }
        List<Object[]> rows = pending.computeIfAbsent(rollup, key -> new ArrayList<>());
        if (anything) {
            rows.add(values);
        }
        if (rows.size() == ROWS_PER_STEP) {
            submit(rollup, rows);
            pending.remove(rollup);
        }
    }

    void finish() {
        pending.forEach(this::submit);
        shrunk.forEach((rollup, days) -> background.submit(session -> session.sql()
                .deleteFrom(rollup.table())
                .where(rollup.startingIn(days))
                .and(DSL.and(rollup.sums().stream()
                        .map(sum -> sum.coerce(Integer.class).eq(DSL.zero()))
                        .toList()))
                .execute()));
        pending.clear();
        shrunk.clear();
    }

    private void submit(Rollup rollup, List<Object[]> rows) {
        Map<Field<?>, Field<?>> additions = new LinkedHashMap<>();
        rollup.sums().forEach(sum -> additions.put(sum, sum.plus(DSL.excluded(sum))));
        background.submit(session -> Batches.run(
                session,
                Batches.insertInto(session, rollup.table())
                        .onDuplicateKeyUpdate()
                        .set(additions),
                rows));
    }
}
