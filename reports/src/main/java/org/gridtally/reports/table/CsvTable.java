package org.gridtally.reports.table;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows as CSV. */
public final class CsvTable {
    /** A spreadsheet would run text that starts with one of these. */
    private static final String FORMULA_STARTS = "=+-@\t\r";

    private CsvTable() {}

    public static void write(Table table, Writer out) throws IOException {
        CSVPrinter csv = new CSVPrinter(
                out, CSVFormat.DEFAULT.builder().setRecordSeparator('\n').get());
        csv.printRecord(
                table.columns().stream().map(column -> cell(column.key())).toList());
        for (List<@Nullable Object> row : table.rows()) {
            for (Object value : row) {
                csv.print(cell(value));
            }
            csv.println();
        }
        csv.flush();
    }

    private static String cell(@Nullable Object value) {
        String text =
                value instanceof Number number ? Table.decimal(number).toPlainString() : Objects.toString(value, "");
        return !(value instanceof Number) && !text.isEmpty() && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
                ? "'" + text
                : text;
    }
}
