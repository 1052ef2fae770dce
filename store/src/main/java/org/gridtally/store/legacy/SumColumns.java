package org.gridtally.store.legacy;

import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.tally.Measure;
import org.gridtally.core.tally.Sums;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** The columns that hold {@link Sums}, which have the same names in every table of usage. */
public final class SumColumns {
    private SumColumns() {}

    /** The total of each measure, for a query's select list. */
    public static List<Field<BigDecimal>> of(Table<?> table, Basis basis) {
        return unsummed(table, basis).stream().<Field<BigDecimal>>map(DSL::sum).toList();
    }

    /** The same measures as each row has them. */
    public static List<Field<BigDecimal>> unsummed(Table<?> table, Basis basis) {
        return Measure.ALL.stream()
                .map(measure -> Objects.requireNonNull(table.field(measure.column(basis), BigDecimal.class)))
                .toList();
    }

    /** @param column where those totals begin, counted from 1 */
    public static Sums read(ResultSet row, int column) throws SQLException {
        Sums sums = new Sums();
        for (Measure measure : Measure.ALL) {
            if (measure.isScored()) {
                sums.add(measure, row.getBigDecimal(column + measure.ordinal()));
            } else {
                sums.add(measure, row.getLong(column + measure.ordinal()));
            }
        }
        return sums;
    }
}
