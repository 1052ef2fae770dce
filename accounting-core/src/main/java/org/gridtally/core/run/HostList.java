package org.gridtally.core.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.gridtally.core.BadValue;
import org.gridtally.core.Text;

/** Slurm's host lists: {@code wn[001-003,010],gpu7} and {@code rack[0-1]_blade[0-3]-int}. */
public final class HostList {
    /** The largest machines have about 160,000 nodes. */
    public static final int MAX_HOSTS = 250_000;

    public static final int MAX_CHARS = 1_000_000;

    private static final int MAX_DIGITS = 18;

    private record Range(long first, long last, int width) {}

    /** Literal text, then the ranges in the brackets that follow it, if any. */
    private record Part(String text, List<Range> ranges) {}

    private HostList() {}

    /**
     * Checks a list and counts its hosts without spelling them out.
     *
     * @throws BadValue if the list is malformed or past the limits
     */
    public static int count(String list) {
        return walk(list, parts -> {});
    }

    /** @throws BadValue as {@link #count} does */
    public static List<String> expand(String list) {
        List<String> hosts = new ArrayList<>();
        walk(list, parts -> spell(parts, 0, "", hosts));
        return hosts;
    }

    private static int walk(String list, Consumer<List<Part>> patterns) {
        if (list.length() > MAX_CHARS) {
            throw bad(list, "is longer than " + MAX_CHARS + " characters");
        }
        long total = 0;
        for (int at = 0; at < list.length(); at++) {
            List<Part> parts = new ArrayList<>();
            at = readPattern(list, at, parts);
            total += size(list, parts);
            if (total > MAX_HOSTS) {
                throw bad(list, "names more than " + MAX_HOSTS + " hosts");
            }
            patterns.accept(parts);
        }
        return (int) total;
    }

    /** Reads up to the next comma outside brackets, and returns its place. */
    private static int readPattern(String list, int from, List<Part> parts) {
        int textFrom = from;
        int at = from;
        for (; at < list.length() && list.charAt(at) != ','; at++) {
            char c = list.charAt(at);
            if (c == '[') {
                int close = list.indexOf(']', at);
                if (close < 0) {
                    throw bad(list, "has an unclosed bracket");
                }
                parts.add(new Part(list.substring(textFrom, at), ranges(list, at + 1, close)));
                at = close;
                textFrom = close + 1;
            } else if (c == ']' || c <= ' ' || c > '~') {
                throw bad(list, "holds a character that no host name has");
            }
        }
        if (at == from) {
            throw bad(list, "has an empty name");
        }
        parts.add(new Part(list.substring(textFrom, at), List.of()));
        return at;
    }

    private static List<Range> ranges(String list, int from, int to) {
        List<Range> ranges = new ArrayList<>();
        for (String item : list.substring(from, to).split(",", -1)) {
            int dash = item.indexOf('-');
            String first = dash < 0 ? item : item.substring(0, dash);
            Range range = new Range(number(list, first), number(list, item.substring(dash + 1)), first.length());
            if (range.last < range.first) {
                throw bad(list, "has a range that runs backwards");
            }
            ranges.add(range);
        }
        return ranges;
    }

    private static long number(String list, String digits) {
        boolean valid = !digits.isEmpty() && digits.length() <= MAX_DIGITS;
        for (int i = 0; valid && i < digits.length(); i++) {
            valid = digits.charAt(i) >= '0' && digits.charAt(i) <= '9';
        }
        if (!valid) {
            throw bad(list, "has " + Text.quoted(digits) + " where a number belongs");
        }
        return Long.parseLong(digits);
    }

    /** Stops counting just past the limit, so that nothing overflows. */
    private static long size(String list, List<Part> parts) {
        long hosts = 1;
        int longestName = 0;
        for (Part part : parts) {
            long choices = 0;
            for (Range range : part.ranges) {
                choices = Math.min(choices + range.last - range.first + 1, MAX_HOSTS + 1);
            }
            hosts = Math.min(hosts * Math.max(1, choices), MAX_HOSTS + 1);
            longestName += part.text.length() + (choices > 0 ? MAX_DIGITS : 0);
        }
        if (longestName > Text.MAX_NAME_CHARS) {
            throw bad(list, "has a name that is too long for a host");
        }
        return hosts;
    }

    private static void spell(List<Part> parts, int index, String prefix, List<String> hosts) {
        Part part = parts.get(index);
        String stem = prefix + part.text;
        if (part.ranges.isEmpty()) {
            hosts.add(stem);
        }
        for (Range range : part.ranges) {
            for (long n = range.first; n <= range.last; n++) {
                String digits = Long.toString(n);
                spell(parts, index + 1, stem + "0".repeat(Math.max(0, range.width - digits.length())) + digits, hosts);
            }
        }
    }

    private static BadValue bad(String list, String fault) {
        return new BadValue("the host list " + Text.quoted(list) + " " + fault);
    }
}
