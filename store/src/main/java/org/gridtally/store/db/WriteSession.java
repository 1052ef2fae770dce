package org.gridtally.store.db;

import java.sql.Connection;
import java.sql.SQLException;
import org.gridtally.core.Failure;
import org.jooq.DSLContext;

/** One writer's turn: its connection holds the lock, so the lock cannot outlive its transaction. */
public final class WriteSession implements AutoCloseable {
    /** Lock names are server-wide and at most 64 characters long. */
    private static final String LOCK = "CONCAT('gridtally:', MD5(DATABASE()))";

    private static final int MAX_WAIT_S = 3600;

    private final Connection connection;
    private final DSLContext sql;
    private final WriteOptions options;

    private WriteSession(Connection connection, DSLContext sql, WriteOptions options) {
        this.connection = connection;
        this.sql = sql;
        this.options = options;
    }

    static WriteSession begin(Connection connection, DSLContext sql, WriteOptions options) throws SQLException {
        if (!lock(sql, 0)) {
            options.whileWaiting().run();
            if (!lock(sql, MAX_WAIT_S)) {
                throw new Failure(
                        "Another gridtally has been writing to this database for an hour. Let it finish, or stop it, and try again.");
            }
        }
        // The snapshot must begin after the last writer's commit.
        connection.rollback();
        return new WriteSession(connection, sql, options);
    }

    private static boolean lock(DSLContext sql, int waitS) {
        return Boolean.TRUE.equals(
                sql.fetchSingle("SELECT GET_LOCK(" + LOCK + ", ?)", waitS).get(0, Boolean.class));
    }

    public DSLContext sql() {
        return sql;
    }

    /** For bulk statements, which go past jOOQ. */
    public Connection connection() {
        return connection;
    }

    public WriteOptions options() {
        return options;
    }

    /** Makes what was written so far permanent, unless this is a dry run. The lock stays. */
    public void commit() {
        if (!options.dryRun()) {
            sql.connection(Connection::commit);
        }
    }

    public void rollback() {
        sql.connection(Connection::rollback);
    }

    @Override
    public void close() {
        rollback();
        sql.execute("DO RELEASE_LOCK(" + LOCK + ")");
    }
}
