package org.gridtally.core.settings;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.gridtally.core.BadValue;
import org.gridtally.core.time.DayRange;
import org.jspecify.annotations.Nullable;

/**
 * One table of settings. Reading a wrong value notes a fault and yields nothing, so that all faults are found in one
 * pass. A key that nobody has asked for is unknown.
 */
public final class Section {
    /** A key that no reader asked for, with those that were. */
    public record Stray(String place, String key, Set<String> known) {}

    /** The value is a String, a Section, or a list of either. */
    private record Entry(Object value, int line) {}

    private final String title;
    private final int line;
    private final List<String> faults;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final Set<String> asked = new LinkedHashSet<>();

    private Section(String title, int line, List<String> faults) {
        this.title = title;
        this.line = line;
        this.faults = faults;
    }

    public static Section root() {
        return new Section("", 0, new ArrayList<>());
    }

    /** A table to fill and then {@link #put}. It shares this one's faults. */
    public Section child(String childTitle, int childLine) {
        return new Section(childTitle, childLine, faults);
    }

    /** @param value a String, a Section, or a list of either */
    public void put(String key, Object value, int valueLine) {
        entries.put(key, new Entry(value, valueLine));
    }

    public boolean has(String key) {
        asked.add(key);
        return entries.containsKey(key);
    }

    /** The keys of a table whose names are the user's choice. */
    public Set<String> keys() {
        return entries.keySet();
    }

    /** Notes a fault for each key that is missing. */
    public void require(String... keys) {
        for (String key : keys) {
            if (!has(key)) {
                fault(key, "is missing");
            }
        }
    }

    /** @param parser throws {@link BadValue} for text that it cannot take */
    public <T> Optional<T> value(String key, Function<String, T> parser) {
        Object value = raw(key);
        if (value != null && !(value instanceof String)) {
            fault(key, "must be a single value");
            return Optional.empty();
        }
        return values(key, parser).stream().findFirst();
    }

    /** A list, or a single value as a list of one. */
    public <T> List<T> values(String key, Function<String, T> parser) {
        List<T> values = new ArrayList<>();
        for (String text : listOf(key, String.class, "a value or a list of values")) {
            try {
                values.add(parser.apply(text));
            } catch (BadValue e) {
                fault(key, e.getMessage());
            }
        }
        return List.copyOf(values);
    }

    public Optional<String> text(String key) {
        return value(key, text -> text);
    }

    public List<String> texts(String key) {
        return values(key, text -> text);
    }

    /** The days from {@code from} to {@code until}, both included and both optional. */
    public DayRange days() {
        DayRange days = new DayRange(
                value("from", DayRange::parse).orElse(DayRange.ALL).first(),
                value("until", DayRange::parse).orElse(DayRange.ALL).last());
        if (days.isEmpty()) {
            fault("until", "is before from");
        }
        return days;
    }

    /** An absent table reads as an empty one. */
    public Section table(String key) {
        Object value = raw(key);
        if (value instanceof Section table) {
            return table;
        }
        if (value != null) {
            fault(key, "must be a table: write [" + key + "]");
        }
        return child("[" + key + "]", line);
    }

    public List<Section> tables(String key) {
        return listOf(key, Section.class, "a list of tables: write [[" + key + "]]");
    }

    public void fault(String key, String problem) {
        faults.add(place(key) + key + ": " + problem);
    }

    /** Of the whole file. */
    public List<String> faults() {
        return faults.stream().distinct().toList();
    }

    /** Of this table and those within it. Ask once every reader has run. */
    public List<Stray> strays() {
        List<Stray> strays = new ArrayList<>();
        entries.forEach((key, entry) -> {
            if (!asked.contains(key)) {
                strays.add(new Stray(place(key), key, asked));
                return;
            }
            for (Object item : items(entry.value)) {
                if (item instanceof Section table) {
                    strays.addAll(table.strays());
                }
            }
        });
        return strays;
    }

    private @Nullable Object raw(String key) {
        asked.add(key);
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value;
    }

    private <T> List<T> listOf(String key, Class<T> type, String expected) {
        Object value = raw(key);
        List<?> items = value == null ? List.of() : items(value);
        if (!items.stream().allMatch(type::isInstance)) {
            fault(key, "must be " + expected);
            return List.of();
        }
        return items.stream().map(type::cast).toList();
    }

    private static List<?> items(Object value) {
        return value instanceof List<?> list ? list : List.of(value);
    }

    private String place(String key) {
        Entry entry = entries.get(key);
        int at = entry == null ? line : entry.line;
        return (at > 0 ? "line " + at + ": " : "") + (title.isEmpty() ? "" : title + " ");
    }
}
