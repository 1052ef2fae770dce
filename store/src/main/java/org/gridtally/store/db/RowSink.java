package org.gridtally.store.db;

import org.gridtally.core.run.Run;

/** Takes rows for one table, value by value in the table's order, and then stores them. */
public interface RowSink {
    RowSink number(long value);

    /** A number that is stored as NULL if it is {@link Run#UNKNOWN}. */
    default RowSink optional(long value) {
        return value == Run.UNKNOWN ? absent() : number(value);
    }

    RowSink absent();

    RowSink text(String value);

    void endRow();

    /** Stores all of the rows, or fails. */
    void store(WriteSession session);
}
