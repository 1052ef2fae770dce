package org.gridtally.cli;

import java.util.List;
import org.gridtally.core.report.Report;
import org.gridtally.core.settings.Section;

/** What one feature adds to the program. Every command loads every feature, so these methods must be cheap. */
public interface Feature {
    /** A command's name, and its picocli class. */
    record Verb(String name, Class<?> type) {}

    default List<Verb> commands() {
        return List.of();
    }

    /** Reads the feature's keys and notes its faults. {@link Config#get} hands the results out by their class. */
    default List<Object> settings(Section root) {
        return List.of();
    }

    /** Adds to the output of {@code status}. False if something needs attention, which makes it exit non-zero. */
    default boolean status(Context context) {
        return true;
    }

    /** Footnotes for a report from the database. */
    default List<String> reportNotes(Context context, Report report) {
        return List.of();
    }
}
