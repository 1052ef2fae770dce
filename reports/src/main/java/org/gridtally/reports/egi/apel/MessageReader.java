package org.gridtally.reports.egi.apel;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.function.Consumer;
import org.gridtally.core.BadValue;
import org.gridtally.core.Failure;
import org.gridtally.core.Text;
import org.jspecify.annotations.Nullable;

/** Reads APEL messages: one, or several that were joined into one file. */
public final class MessageReader {
    private record Entry(String line, ApelField field, String value) {}

    /** The lines of the record before. Most come again in the same place, and need not be split again. */
    private final @Nullable Entry[] recent = new Entry[ApelField.ALL.size() + 1];

    private int place;
    private final String name;
    private final Consumer<ApelRecord> action;
    private @Nullable MessageKind kind;
    private @Nullable ApelRecord open;
    private int firstLine;

    private MessageReader(String name, Consumer<ApelRecord> action) {
        this.name = name;
        this.action = action;
    }

    public static boolean recognises(String head) {
        return head.stripLeading().startsWith("APEL-");
    }

    /** @param action may throw {@link BadValue} about a record, which becomes a failure that names the place */
    public static void read(String name, BufferedReader text, Consumer<ApelRecord> action) throws IOException {
        MessageReader reader = new MessageReader(name, action);
        int number = 0;
        for (String line = text.readLine(); line != null; line = text.readLine()) {
            number++;
            try {
                reader.take(line.strip(), number);
            } catch (BadValue e) {
                throw new Failure(name + ":" + number + ": " + e.getMessage() + ".");
            }
        }
        reader.endRecord();
    }

    private void take(String line, int number) {
        if (line.equals("%%")) {
            endRecord();
        } else if (line.startsWith("APEL-")) {
            endRecord();
            kind = MessageKind.ofHeader(line);
        } else if (!line.isEmpty()) {
            if (kind == null) {
                throw new BadValue("found " + Text.quoted(line) + ", but expected an APEL header");
            }
            if (open == null) {
                open = new ApelRecord(kind);
                firstLine = number;
                place = 0;
            }
            Entry entry = recent[place];
            entry = entry != null && entry.line.equals(line) ? entry : split(line);
            open.put(entry.field, entry.value);
            recent[place++] = entry;
        }
    }

    private static Entry split(String line) {
        int colon = line.indexOf(':');
        if (colon < 0) {
            throw new BadValue("found " + Text.quoted(line) + ", but expected 'Key: value' or %%");
        }
        return new Entry(
                line,
                ApelField.ofKey(line.substring(0, colon).strip()),
                line.substring(colon + 1).strip());
    }

    private void endRecord() {
        try {
            if (open != null) {
                action.accept(open);
            }
            open = null;
        } catch (BadValue e) {
            throw new Failure(name + ":" + firstLine + ": in the record that starts here, " + e.getMessage() + ".");
        }
    }
}
