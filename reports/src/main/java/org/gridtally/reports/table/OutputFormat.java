package org.gridtally.reports.table;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;

/** The values of {@code --format}. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON;

    public void write(Table table, PrintWriter out) {
        try {
            switch (this) {
                case TABLE -> TextTable.write(table, out);
                case CSV -> CsvTable.write(table, out);
                case JSON -> JsonTable.write(table, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
