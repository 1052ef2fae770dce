package org.gridtally.store.db;

import java.math.BigDecimal;
import org.gridtally.core.run.Run;

/** Takes rows for one table, value by value in the table's order, and then stores them. */
public interface RowSink {
    /** @param localLoads as {@link LoadedRows#allowed} says */
    static RowSink of(org.jooq.Table<?> table, boolean localLoads, int expectedBytes) {
        return localLoads ? new LoadedRows(table, expectedBytes) : new InsertedRows(table);
    }

    RowSink number(long value);

    /** A number that is stored as NULL if it is {@link Run#UNKNOWN}. */
    default RowSink optional(long value) {
        return value == Run.UNKNOWN ? absent() : number(value);
    }

    RowSink absent();

    RowSink text(String value);

    /** A Long, a BigDecimal, a LocalDate or text. */
    default RowSink value(Object value) {
        if (value instanceof Long whole) {
            return number(whole);
        }
        return text(value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString());
    }

    void endRow();

    /** Stores all of the rows, or fails. */
    void store(WriteSession session);
}
