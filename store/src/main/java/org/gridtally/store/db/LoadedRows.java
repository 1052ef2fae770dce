package org.gridtally.store.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Arrays;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jooq.exception.DataAccessException;

/** Rows as the text that {@code LOAD DATA LOCAL} reads, streamed to the server from memory. */
public final class LoadedRows implements RowSink {
    /** A note that the statement is unsafe to replicate as text, which says nothing about the rows. */
    private static final int BINLOG_UNSAFE = 1592;

    private static final int MAX_NUMBER_BYTES = 21;

    private final Table<?> table;
    private byte[] bytes;
    private int length;
    private int rows;

    public LoadedRows(Table<?> table, int expectedBytes) {
        this.table = table;
        this.bytes = new byte[expectedBytes];
    }

    public static boolean allowed(DSLContext sql) {
        return sql.fetchSingle("SELECT @@local_infile").get(0, boolean.class)
                && sql.connectionResult(connection -> connection
                        .unwrap(org.mariadb.jdbc.Connection.class)
                        .getContext()
                        .getConf()
                        .allowLocalInfile());
    }

    @Override
    public RowSink number(long value) {
        reserve(MAX_NUMBER_BYTES);
        long rest = value;
        if (rest < 0) {
            bytes[length++] = '-';
            rest = Math.negateExact(rest);
        }
        int digits = 1;
        for (long bound = 10; digits < 19 && rest >= bound; bound *= 10) {
            digits++;
        }
        int at = length + digits;
        for (; rest > Integer.MAX_VALUE; rest /= 10) {
            bytes[--at] = (byte) ('0' + rest % 10);
        }
        // The quick compiler leaves divisions as they are, and this multiplication divides by ten several times faster.
        while (at > length) {
            long tenth = (rest * 0xCCCC_CCCDL) >>> 35;
            bytes[--at] = (byte) ('0' + rest - tenth * 10);
            rest = tenth;
        }
        length += digits;
        return endValue();
    }

    @Override
    public RowSink absent() {
        reserve(3);
        bytes[length++] = '\\';
        bytes[length++] = 'N';
        return endValue();
    }

    @Override
    public RowSink text(String value) {
        byte[] encoded = value.getBytes(UTF_8);
        reserve(2 * encoded.length + 1);
        for (byte b : encoded) {
            if (b == '\t' || b == '\n' || b == '\\') {
                bytes[length++] = '\\';
            }
            bytes[length++] = b;
        }
        return endValue();
    }

    @Override
    public void endRow() {
        bytes[length - 1] = '\n';
        rows++;
    }

    /** A local load skips duplicates and clamps values with only a warning, so any warning fails the batch. */
    @Override
    public void store(WriteSession session) {
        if (rows == 0) {
            return;
        }
        try (Statement statement = session.connection().createStatement()) {
            statement
                    .unwrap(org.mariadb.jdbc.Statement.class)
                    .setLocalInfileInputStream(new ByteArrayInputStream(bytes, 0, length));
            int loaded = statement.executeUpdate(
                    "LOAD DATA LOCAL INFILE 'rows' INTO TABLE " + table.getName() + " CHARACTER SET utf8mb4");
            for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
                if (warning.getErrorCode() != BINLOG_UNSAFE) {
                    throw new SQLException(
                            "a batch was not stored exactly, and was rolled back: " + warning.getMessage());
                }
            }
            if (loaded != rows) {
                throw new SQLException(
                        "the server stored " + loaded + " of a batch's " + rows + " rows, and it was rolled back");
            }
        } catch (SQLException e) {
            throw new DataAccessException("loading rows", e);
        }
    }

    private RowSink endValue() {
        bytes[length++] = '\t';
        return this;
    }

    private void reserve(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, Math.max(length + more, length + length / 2));
        }
    }
}
