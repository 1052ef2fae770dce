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

    /** A part of the buffer, good until the next line is asked for. */
    public record Slice(byte[] bytes, int from, int to) {}

    /** Looks for the end of a line and at its content in one pass. */
    public interface Scanner {
        /** The place of the first newline of a slice; -1 if there is none, or the line is not wanted. */
        int scanLine(byte[] bytes, int from, int to);
    }

    private static final int READ_BYTES = 64 << 10;

    private final InputStream in;
    private byte[] buffer = new byte[READ_BYTES];
    private int filled;
    private int next;
    private int start;
    private int end;
    private long number;
    private long bytesDropped;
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
        if (newline < 0 && next == filled) {
            return false;
        }
        advanceTo(newline);
        return true;
    }

    /**
     * Moves to the next line if it is wholly in the buffer and a scanner, which finds its end, takes it.
     */
    public boolean advanceIf(Scanner scanner) {
        int newline = scanner.scanLine(buffer, next, filled);
        if (newline >= 0) {
            advanceTo(newline);
        }
        return newline >= 0;
    }

    private void advanceTo(int newline) {
        terminated = newline >= 0;
        start = next;
        end = withoutReturn(buffer, start, terminated ? newline : filled);
        next = terminated ? newline + 1 : filled;
        number++;
    }

    /** Where a line ends if the CR of a CRLF is left out. */
    public static int withoutReturn(byte[] bytes, int start, int end) {
        return end > start && bytes[end - 1] == '\r' ? end - 1 : end;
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

    /** How many bytes of the input lie before the next line. */
    public long position() {
        return bytesDropped + next;
    }

    /** Shows the bytes that follow the line, which it voids: at least so many, unless the input ends sooner. */
    public Slice ahead(int bytes) throws IOException {
        if (buffer.length < bytes) {
            buffer = Arrays.copyOf(buffer, bytes);
        }
        boolean more = true;
        while (more && filled - next < bytes) {
            more = refill();
        }
        return new Slice(buffer, next, Math.min(next + bytes, filled));
    }

    /** Passes over whole lines that {@link #ahead} has shown. */
    public void skip(int bytes, int lines) {
        next += bytes;
        number += lines;
    }

    private int indexOfNewline(int from) {
        return Words.indexOf(buffer, from, filled, (byte) '\n');
    }

    private boolean refill() throws IOException {
        if (next > 0) {
            filled -= next;
            System.arraycopy(buffer, next, buffer, 0, filled);
            bytesDropped += next;
            next = 0;
        }
        if (filled == buffer.length) {
            if (filled >= MAX_LINE_BYTES) {
                throw new Failure("line " + (number + 1)
                        + " is longer than 8 MiB, which no batch system writes. Check that this is the right file.");
            }
            buffer = Arrays.copyOf(buffer, filled * 2);
        }
        // A file stream reads through a native buffer of the size asked for, which should fit the core's cache.
        int read = in.read(buffer, filled, Math.min(READ_BYTES, buffer.length - filled));
        filled += Math.max(read, 0);
        return read >= 0;
    }
}
