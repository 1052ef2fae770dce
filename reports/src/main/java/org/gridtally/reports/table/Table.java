package org.gridtally.reports.table;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A result, ready for any format. A cell is a Number, a {@link Labelled}, null for unknown, or anything else as its
 * text. The title, the total and the notes are for people: JSON and CSV hold the rows alone.
 *
 * @param total empty for none
 */
public record Table(
        String title,
        List<Column> columns,
        List<List<@Nullable Object>> rows,
        List<@Nullable Object> total,
        List<String> notes) {

    /** A value that people see under another name, such as a week's first day. */
    public record Labelled(String value, String label) {
        @Override
        public String toString() {
            return value;
        }
    }

    /** A row that may hold nulls. */
    public static List<@Nullable Object> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }

    public Table titled(String other) {
        return new Table(other, columns, rows, total, notes);
    }

    public Table withNotes(List<String> more) {
        return new Table(
                title,
                columns,
                rows,
                total,
                Stream.concat(notes.stream(), more.stream()).toList());
    }

    static BigDecimal decimal(Number number) {
        return number instanceof BigDecimal decimal ? decimal : new BigDecimal(number.toString());
    }
}
