package org.gridtally.cli.telemetry;

import java.nio.file.Path;
import java.util.Locale;
import java.util.StringJoiner;
import org.gridtally.cli.Context;
import org.gridtally.cli.Exit;
import org.gridtally.core.Text;
import org.gridtally.store.telemetry.TelemetryModule.Joining;
import org.gridtally.store.telemetry.TelemetryModule.Reading;

/** What an import came to, in words and as an exit status. */
final class Summaries {
    private Summaries() {}

    static String of(Reading reading) {
        StringJoiner faults = new StringJoiner(", ", " Left out: ", ".").setEmptyValue("");
        add(faults, reading.cutRows(), "cut row", "");
        add(faults, reading.badRows(), "bad row", "");
        add(faults, reading.absurdValues(), "absurd value", "");
        add(faults, reading.unknownRows(), "row", " of unknown samplers");
        add(faults, reading.skippedFiles(), "file", " not from LDMS");
        add(faults, reading.failedFiles(), "unreadable file", "");
        return "Read " + Text.counted(reading.rows(), "row") + " from " + Text.counted(reading.files(), "file")
                + (reading.unchangedFiles() == 0 ? "" : " (" + reading.unchangedFiles() + " unchanged)") + "." + faults;
    }

    static String of(Joining joining) {
        if (joining.hours() == 0) {
            return "Nothing new to join.";
        }
        return String.format(
                Locale.ROOT,
                "Stored %s, and the series of %s. In the %s joined, %,d samples belong to one run, %,d are shared and %,d have no run.",
                Text.counted(joining.newSamples(), "new sample"),
                Text.counted(joining.runs(), "run"),
                Text.counted(joining.hours(), "hour"),
                joining.ownSamples(),
                joining.sharedSamples(),
                joining.runlessSamples());
    }

    /** For a person, who can act on it. */
    static void say(Context context, Path folder, Joining joining) {
        context.terminal()
                .say(of(joining) + "\nParquet: " + folder + "\nDatabase: "
                        + context.database().address());
        if (joining.runlessSamples() > 0 && joining.ownSamples() + joining.sharedSamples() == 0) {
            context.terminal()
                    .say(
                            "No stored run was on these nodes at these times. Once the jobs are imported, run 'gridtally telemetry join'."
                                    + " If they are, check --cluster, and that each ProducerName is a node's name.");
        }
    }

    static int status(Reading reading) {
        boolean nothingUsable = reading.files() > 0 && reading.skippedFiles() == reading.files();
        return reading.failedFiles() > 0 || nothingUsable
                ? Exit.FAILED
                : reading.faults() > 0 ? Exit.DIFFERENCES : Exit.DONE;
    }

    private static void add(StringJoiner faults, long count, String noun, String rest) {
        if (count > 0) {
            faults.add(Text.counted(count, noun) + rest);
        }
    }
}
