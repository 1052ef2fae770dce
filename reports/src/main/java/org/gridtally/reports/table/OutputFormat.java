package org.gridtally.reports.table;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import org.gridtally.reports.html.Page;

/** The values of {@code --format}. */
public enum OutputFormat {
    TABLE,
    CSV,
    JSON,
    HTML;

    /** Whether it has a place for titles, totals and notes. */
    public boolean isForPeople() {
        return this == TABLE || this == HTML;
    }

    public void write(Table table, PrintWriter out) {
        try {
            switch (this) {
                case TABLE -> TextTable.write(table, out);
                case CSV -> CsvTable.write(table, out);
                case JSON -> JsonTable.write(table, out);
                case HTML -> Page.of(table).write(out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
