package org.gridtally.telemetry.ldms;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.gridtally.importer.input.SliceCache;
import org.gridtally.importer.input.Words;

/**
 * The fields of one row. Most of a row is columns that nobody wants, so those past the last wanted one are only
 * counted, eight bytes at a time.
 */
final class Fields {
    private static final int MAX_LONG_DIGITS = 18;
    private static final int MICRO_DIGITS = 6;

    private final byte separator;
    private final int expected;
    private final int wanted;
    /** The place before each field, and after the last. */
    private final int[] bounds;

    private byte[] bytes = new byte[0];

    /** @param wanted how many of the first fields will be read */
    Fields(byte separator, int expected, int wanted) {
        this.separator = separator;
        this.expected = expected;
        this.wanted = wanted;
        this.bounds = new int[expected + Long.BYTES + 2];
    }

    /** Returns the number of fields. They can be read only if it is the expected one. */
    int split(byte[] row, int from, int to) {
        bytes = row;
        bounds[0] = from - 1;
        long pattern = Words.repeated(separator);
        int found = 0;
        int at = from;
        for (; at + Long.BYTES <= to && found < wanted; at += Long.BYTES) {
            for (long hits = Words.zeroBytes(Words.at(row, at) ^ pattern); hits != 0; hits &= hits - 1) {
                bounds[++found] = at + Words.firstMarked(hits);
            }
        }
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            found += Long.bitCount(Words.zeroBytes(Words.at(row, at) ^ pattern));
        }
        for (; at < to; at++) {
            if (row[at] == separator && ++found <= wanted) {
                bounds[found] = at;
            }
        }
        if (++found <= wanted) {
            bounds[found] = to;
        }
        return found > expected ? splitQuoted(from, to) : found;
    }

    /** Quoted text and arrays can hold the separator. LDMS never escapes a quote. */
    private int splitQuoted(int from, int to) {
        int found = 0;
        boolean quoted = false;
        for (int at = from; at <= to; at++) {
            if (at == to || (bytes[at] == separator && !quoted)) {
                bounds[Math.min(++found, expected)] = at;
            } else if (bytes[at] == '"') {
                quoted = !quoted;
            }
        }
        return found;
    }

    <T> T get(int field, SliceCache<T> cache) {
        return cache.get(bytes, bounds[field] + 1, bounds[field + 1]);
    }

    String text(int field) {
        return unquoted(new String(bytes, bounds[field] + 1, bounds[field + 1] - bounds[field] - 1, UTF_8));
    }

    static String unquoted(String field) {
        String text = field.strip();
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1)
                : text;
    }

    /** NaN if it is not a number. */
    double number(int field) {
        long whole = digits(bounds[field] + 1, bounds[field + 1]);
        return whole >= 0 ? (double) whole : parsed(text(field));
    }

    /** Seconds with decimals, as microseconds; negative if it is not a number. */
    long micros(int field) {
        int point = bounds[field + 1] - MICRO_DIGITS - 1;
        if (point > bounds[field] + 1 && bytes[point] == '.') {
            long seconds = digits(bounds[field] + 1, point);
            long fraction = digits(point + 1, bounds[field + 1]);
            if (seconds >= 0 && seconds <= 1L << 40 && fraction >= 0) {
                return seconds * 1_000_000 + fraction;
            }
        }
        double seconds = number(field);
        return Double.isNaN(seconds) ? -1 : Math.round(seconds * 1e6);
    }

    /** Negative unless there are only digits, and few enough. */
    private long digits(int from, int to) {
        if (from == to || to - from > MAX_LONG_DIGITS) {
            return -1;
        }
        long value = 0;
        for (int at = from; at < to; at++) {
            int digit = bytes[at] - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            value = value * 10 + digit;
        }
        return value;
    }

    private static double parsed(String text) {
        try {
            // Java would also take "1f" and "Infinity".
            return text.isEmpty() || text.charAt(text.length() - 1) > '9' ? Double.NaN : Double.parseDouble(text);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }
}
