package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.gridtally.core.Failure;

/** Lines as slices of one reused buffer, so that a reader decodes only the fields that it wants. */
public final class ByteLines {
    /** Far above the longest line of any batch system: Torque's limit is 256 KiB. */
    public static final int MAX_LINE_BYTES = 8 << 20;

    private final InputStream in;
    private byte[] buffer = new byte[256 << 10];
    private int filled;
    private int next;
    private int start;
    private int end;
    private long number;
    private boolean terminated;

    public ByteLines(InputStream in) {
        this.in = in;
    }

    /** Moves to the next line, which voids the slice before. False at the end of the input. */
    public boolean advance() throws IOException {
        int newline = indexOfNewline(next);
        while (newline < 0) {
            int searched = filled - next;
            if (!refill()) {
                break;
            }
            newline = indexOfNewline(searched);
        }
        terminated = newline >= 0;
        if (!terminated && next == filled) {
            return false;
        }
        start = next;
        end = terminated ? newline : filled;
        next = terminated ? newline + 1 : filled;
        if (end > start && buffer[end - 1] == '\r') {
            end--;
        }
        number++;
        return true;
    }

    public byte[] bytes() {
        return buffer;
    }

    public int start() {
        return start;
    }

    /** Just past the line's last byte; neither LF nor CRLF is part of it. */
    public int end() {
        return end;
    }

    /** Counted from 1. */
    public long number() {
        return number;
    }

    /** False for a last line with no newline, which may have been cut. */
    public boolean terminated() {
        return terminated;
    }

    public String text() {
        return new String(buffer, start, end - start, UTF_8);
    }

    private int indexOfNewline(int from) {
        return Words.indexOf(buffer, from, filled, (byte) '\n');
    }

    private boolean refill() throws IOException {
        filled -= next;
        System.arraycopy(buffer, next, buffer, 0, filled);
        next = 0;
        if (filled == buffer.length) {
            if (filled >= MAX_LINE_BYTES) {
                throw new Failure("line " + (number + 1)
                        + " is longer than 8 MiB, which no batch system writes. Check that this is the right file.");
            }
            buffer = Arrays.copyOf(buffer, filled * 2);
        }
        int read = in.read(buffer, filled, buffer.length - filled);
        filled += Math.max(read, 0);
        return read >= 0;
    }
}
