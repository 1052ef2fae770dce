package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.Function;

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

    private final Function<String, T> decoder;
    private long[] hashes = new long[FIRST_SLOTS];
    private byte[][] keys = new byte[FIRST_SLOTS][];
    private Object[] values = new Object[FIRST_SLOTS];
    private int stored;

    public SliceCache(Function<String, T> decoder) {
        this.decoder = decoder;
    }

    @SuppressWarnings("unchecked") // Only the decoder's results are stored.
    public T get(byte[] bytes, int from, int to) {
        if (to - from > MAX_KEY_BYTES) {
            return decode(bytes, from, to);
        }
        long hash = hash(bytes, from, to);
        for (int probe = 0; probe < PROBES; probe++) {
            int slot = slot(hash, probe);
            if (hashes[slot] == hash && same(keys[slot], bytes, from, to)) {
                return (T) values[slot];
            }
        }
        T value = decode(bytes, from, to);
        if (hashes.length < MAX_SLOTS && ++stored > hashes.length / 4) {
            grow();
        }
        put(hash, Arrays.copyOfRange(bytes, from, to), value);
        return value;
    }

    private T decode(byte[] bytes, int from, int to) {
        return decoder.apply(new String(bytes, from, to - from, UTF_8));
    }

    private void put(long hash, byte[] key, Object value) {
        int probe = PROBES - 1;
        for (int earlier = probe - 1; earlier >= 0; earlier--) {
            probe = hashes[slot(hash, earlier)] == 0 ? earlier : probe;
        }
        int slot = slot(hash, probe);
        hashes[slot] = hash;
        keys[slot] = key;
        values[slot] = value;
    }

    private void grow() {
        long[] oldHashes = hashes;
        byte[][] oldKeys = keys;
        Object[] oldValues = values;
        hashes = new long[oldHashes.length * 8];
        keys = new byte[hashes.length][];
        values = new Object[hashes.length];
        for (int slot = 0; slot < oldHashes.length; slot++) {
            if (oldHashes[slot] != 0) {
                put(oldHashes[slot], oldKeys[slot], oldValues[slot]);
            }
        }
    }

    private int slot(long hash, int probe) {
        return ((int) (hash >>> 48) + probe) & (hashes.length - 1);
    }

    /** Never zero, which marks a free slot. */
    private static long hash(byte[] bytes, int from, int to) {
        long hash = (long) to - from;
        long last = 0;
        if (to - from < Long.BYTES) {
            for (int at = from; at < to; at++) {
                last = last << 8 | (bytes[at] & 0xFF);
            }
        } else {
            for (int at = from; at + Long.BYTES < to; at += Long.BYTES) {
                hash = (hash ^ Words.at(bytes, at)) * MIXER;
                hash ^= hash >>> 32;
            }
            last = Words.at(bytes, to - Long.BYTES);
        }
        hash = (hash ^ last) * MIXER;
        return (hash ^ hash >>> 32) * MIXER | 1;
    }

    private static boolean same(byte[] key, byte[] bytes, int from, int to) {
        if (key.length != to - from) {
            return false;
        }
        int at = 0;
        for (; at + Long.BYTES <= key.length; at += Long.BYTES) {
            if (Words.at(key, at) != Words.at(bytes, from + at)) {
                return false;
            }
        }
        while (at < key.length && key[at] == bytes[from + at]) {
            at++;
        }
        return at == key.length;
    }
}
