package org.gridtally.store.db;

import java.util.ArrayList;
import java.util.List;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** Rows for batched inserts, where a server forbids local loads. */
public final class InsertedRows implements RowSink {
    private final Table<?> table;
    private final List<Object[]> rows = new ArrayList<>();
    private final List<@Nullable Object> row = new ArrayList<>();

    public InsertedRows(Table<?> table) {
        this.table = table;
    }

    @Override
    public RowSink number(long value) {
        row.add(value);
        return this;
    }

    @Override
    public RowSink absent() {
        row.add(null);
        return this;
    }

    @Override
    public RowSink text(String value) {
        row.add(value);
        return this;
    }

    @Override
    public void endRow() {
        rows.add(row.toArray());
        row.clear();
    }

    @Override
    public void store(WriteSession session) {
        Batches.insert(session, table, rows);
    }
}
