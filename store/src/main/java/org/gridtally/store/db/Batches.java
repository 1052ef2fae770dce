package org.gridtally.store.db;

import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.Query;
import org.jooq.Table;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Runs one statement for many rows of values, which the driver sends in MariaDB's bulk protocol. */
public final class Batches {
    private static final int ROWS_PER_CALL = 5000;

    private Batches() {}

    /** Each row holds a value for every column, in the table's order. */
    public static void insert(WriteSession session, Table<?> table, List<Object[]> rows) {
        if (!rows.isEmpty()) {
            run(session, insertInto(session, table), rows);
        }
    }

    /** An insert with a placeholder for every column. */
    public static org.jooq.InsertValuesStepN<?> insertInto(WriteSession session, Table<?> table) {
        return session.sql()
                .insertInto(table, table.fields())
                .values(Stream.of(table.fields()).map(DSL::param).toList());
    }

    public static void run(WriteSession session, Query statement, List<Object[]> rows) {
        try (PreparedStatement prepared =
                session.connection().prepareStatement(session.sql().render(statement))) {
            int pending = 0;
            for (Object[] row : rows) {
                for (int column = 0; column < row.length; column++) {
                    bind(prepared, column + 1, row[column]);
                }
                prepared.addBatch();
                if (++pending % ROWS_PER_CALL == 0 || pending == rows.size()) {
                    prepared.executeBatch();
                }
            }
        } catch (SQLException e) {
            throw new DataAccessException("writing rows", e);
        }
    }

    /** The driver's setObject tries its codecs one by one, which shows at millions of values. */
    private static void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value instanceof Long number) {
            statement.setLong(index, number);
        } else if (value instanceof String text) {
            statement.setString(index, text);
        } else if (value instanceof BigDecimal decimal) {
            statement.setBigDecimal(index, decimal);
        } else {
            statement.setObject(index, value);
        }
    }
}
