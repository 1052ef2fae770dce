package org.gridtally.store.db;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jooq.ResultQuery;
import org.jooq.exception.DataAccessException;

/** Streams a query's rows straight from JDBC: jOOQ's records would cost more than the query, at millions of rows. */
public final class Rows {
    private static final int FETCH_ROWS = 1000;

    /** Reads the current row. It must not use the connection. */
    public interface Reader {
        void read(ResultSet row) throws SQLException;
    }

    private Rows() {}

    public static void forEach(ResultQuery<?> query, Reader reader) {
        try (ResultSet wrapped = query.fetchSize(FETCH_ROWS).fetchResultSet()) {
            // The driver's own, past those of jOOQ and the pool.
            ResultSet rows = wrapped.unwrap(org.mariadb.jdbc.client.result.Result.class);
            while (rows.next()) {
                reader.read(rows);
            }
        } catch (SQLException e) {
            throw new DataAccessException("reading rows", e);
        }
    }
}
