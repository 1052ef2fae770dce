package org.gridtally.importer.input;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at eight bytes at a time. Written for the quick compiler, which has no instruction for counting bits. */
public final class Words {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private Words() {}

    /** The eight bytes from an index on, the first in the lowest bits. */
    public static long at(byte[] bytes, int index) {
        return (long) LONGS.get(bytes, index);
    }

    /** A slice of at most eight bytes as a word, filled up with zeros. */
    public static long upTo(byte[] bytes, int from, int to) {
        if (from < to && from + Long.BYTES <= bytes.length) {
            return at(bytes, from) & (-1L >>> (Long.SIZE - Byte.SIZE * (to - from)));
        }
        long word = 0;
        for (int at = to - 1; at >= from; at--) {
            word = word << Byte.SIZE | (bytes[at] & 0xFF);
        }
        return word;
    }

    /** A word that holds one byte eight times. */
    public static long repeated(byte value) {
        return 0x0101010101010101L * (value & 0xFF);
    }

    /** Cheaper than {@link #zeroBytes}, but does not say which. */
    public static boolean hasZeroByte(long word) {
        return ((word - 0x0101010101010101L) & ~word & ~LOW_BITS) != 0;
    }

    /** The top bit of each byte that is zero. */
    public static long zeroBytes(long word) {
        return ~(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
    }

    /** Which byte is the first that {@link #zeroBytes} marked. */
    public static int firstMarked(long marks) {
        return (int) ((((marks & -marks) >>> 7) * 0x0001020304050607L) >>> 56);
    }

    /** The first place of a byte in a slice, or -1. */
    public static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        long pattern = repeated(wanted);
        int at = from;
        for (; at + Long.BYTES <= to; at += Long.BYTES) {
            long marks = zeroBytes(at(bytes, at) ^ pattern);
            if (marks != 0) {
                return at + firstMarked(marks);
            }
        }
        for (; at < to; at++) {
            if (bytes[at] == wanted) {
                return at;
            }
        }
        return -1;
    }
}
