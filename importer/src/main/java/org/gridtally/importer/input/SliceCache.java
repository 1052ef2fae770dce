package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a slice of bytes was decoded to, since most fields repeat. It grows to a fixed size, and from then
 * on a colliding slice takes a slot over, so unique values cost no further memory.
 */
public final class SliceCache<T> {
    private static final int FIRST_SLOTS = 1 << 6;
    private static final int MAX_SLOTS = 1 << 15;
    private static final int PROBES = 4;
    private static final int MAX_KEY_BYTES = 256;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /** A slice is kept as words: its last one, which is all of a short slice, and the whole ones before that. */
    private record Entry<T>(int hash, int length, long tail, long[] words, T value) {}

    private final Function<String, T> decoder;
    private final long[] words = new long[MAX_KEY_BYTES / Long.BYTES];
    private @Nullable Entry<T>[] entries = newEntries(FIRST_SLOTS);
    private int stored;

    public SliceCache(Function<String, T> decoder) {
        this.decoder = decoder;
    }

    public T get(byte[] bytes, int from, int to) {
        int length = to - from;
        if (length > MAX_KEY_BYTES) {
            return decode(bytes, from, to);
        }
        long mixed = length;
        int count = 0;
        int at = from;
        for (; at + Long.BYTES < to; at += Long.BYTES) {
            long word = Words.at(bytes, at);
            words[count++] = word;
            mixed = mix(mixed, word);
        }
        long tail = Words.upTo(bytes, at, to);
        int hash = (int) (mix(mix(mixed, tail), 0) >>> 32);
        for (int probe = 0; probe < PROBES; probe++) {
            Entry<T> entry = entries[slot(hash, probe)];
            if (entry != null && entry.tail == tail && entry.length == length) {
                int same = 0;
                while (same < count && entry.words[same] == words[same]) {
                    same++;
                }
                if (same == count) {
                    return entry.value;
                }
            }
        }
        return add(new Entry<>(hash, length, tail, Arrays.copyOf(words, count), decode(bytes, from, to)));
    }

    private static long mix(long hash, long word) {
        return (hash ^ (hash >>> 32) ^ word) * MIXER;
    }

    private T decode(byte[] bytes, int from, int to) {
        return decoder.apply(new String(bytes, from, to - from, UTF_8));
    }

    private T add(Entry<T> entry) {
        if (entries.length < MAX_SLOTS && ++stored > entries.length / 4) {
            @Nullable Entry<T>[] old = entries;
            entries = newEntries(old.length * 8);
            for (Entry<T> kept : old) {
                if (kept != null) {
                    put(kept);
                }
            }
        }
        put(entry);
        return entry.value;
    }

    private void put(Entry<T> entry) {
        int probe = 0;
        while (probe < PROBES - 1 && entries[slot(entry.hash, probe)] != null) {
            probe++;
        }
        entries[slot(entry.hash, probe)] = entry;
    }

    private int slot(int hash, int probe) {
        return (hash + probe) & (entries.length - 1);
    }

    @SuppressWarnings("unchecked") // Java makes no arrays of a generic type.
    private static <T> @Nullable Entry<T>[] newEntries(int slots) {
        return (Entry<T>[]) new Entry<?>[slots];
    }
}
