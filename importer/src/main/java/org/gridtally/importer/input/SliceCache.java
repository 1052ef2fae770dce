package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a slice of bytes was decoded to, since most fields repeat. It has a fixed size: a colliding slice
 * takes the slot over, so unique values cost no memory.
 */
public final class SliceCache<T> {
    private static final int SLOTS = 1 << 15;
    private static final int MAX_KEY_BYTES = 256;

    private record Entry<T>(byte[] key, T value) {}

    private final List<@Nullable Entry<T>> slots = new ArrayList<>(Collections.nCopies(SLOTS, null));
    private final Function<String, T> decoder;

    public SliceCache(Function<String, T> decoder) {
        this.decoder = decoder;
    }

    public T get(byte[] bytes, int from, int to) {
        int hash = 0;
        for (int i = from; i < to; i++) {
            hash = hash * 31 + bytes[i];
        }
        int slot = (hash * 0x9E3779B1) >>> 17;
        Entry<T> entry = slots.get(slot);
        if (entry != null && Arrays.equals(entry.key, 0, entry.key.length, bytes, from, to)) {
            return entry.value;
        }
        T value = decoder.apply(new String(bytes, from, to - from, UTF_8));
        if (to - from <= MAX_KEY_BYTES) {
            slots.set(slot, new Entry<>(Arrays.copyOfRange(bytes, from, to), value));
        }
        return value;
    }
}
