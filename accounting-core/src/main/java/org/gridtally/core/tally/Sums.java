package org.gridtally.core.tally;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.gridtally.core.rules.Score;

/** An exact total of every {@link Measure}. Overflow is an error, never a wrong number. */
public final class Sums {
    private static final int MEASURES = Measure.ALL.size();
    private static final int FIRST_SCORED = Measure.CPU_HS06_MS.ordinal();
    /** A scored measure is a 128-bit number of millionths, whose high half stands this far behind its low half. */
    private static final int HIGH = MEASURES - FIRST_SCORED;

    private static final BigInteger LOW_HALF =
            BigInteger.ONE.shiftLeft(Long.SIZE).subtract(BigInteger.ONE);

    private final long[] slots = new long[MEASURES + HIGH];

    /** For a measure that is not scored. */
    public void add(Measure measure, long amount) {
        int slot = measure.ordinal();
        slots[slot] = Math.addExact(slots[slot], amount);
    }

    /** For a scored measure. */
    public void addScored(Measure measure, long ms, long scoreMicro) {
        addWide(measure.ordinal(), Math.multiplyHigh(ms, scoreMicro), ms * scoreMicro);
    }

    /** For any measure, in the unit that its name gives. */
    public void add(Measure measure, BigDecimal amount) {
        if (measure.isScored()) {
            BigInteger micro = amount.setScale(Score.DECIMALS).unscaledValue();
            addWide(measure.ordinal(), micro.shiftRight(Long.SIZE).longValueExact(), micro.longValue());
        } else {
            add(measure, amount.longValueExact());
        }
    }

    public void add(Sums other) {
        for (int slot = 0; slot < FIRST_SCORED; slot++) {
            slots[slot] = Math.addExact(slots[slot], other.slots[slot]);
        }
        for (int slot = FIRST_SCORED; slot < MEASURES; slot++) {
            addWide(slot, other.slots[slot + HIGH], other.slots[slot]);
        }
    }

    public Sums negated() {
        Sums negated = new Sums();
        Measure.ALL.forEach(measure -> negated.add(measure, get(measure).negate()));
        return negated;
    }

    /** For a measure that is not scored. */
    public long whole(Measure measure) {
        return slots[measure.ordinal()];
    }

    public BigDecimal get(Measure measure) {
        long low = slots[measure.ordinal()];
        if (!measure.isScored()) {
            return BigDecimal.valueOf(low);
        }
        long high = slots[measure.ordinal() + HIGH];
        if (high == low >> (Long.SIZE - 1)) {
            return BigDecimal.valueOf(low, Score.DECIMALS);
        }
        return new BigDecimal(
                BigInteger.valueOf(high)
                        .shiftLeft(Long.SIZE)
                        .or(BigInteger.valueOf(low).and(LOW_HALF)),
                Score.DECIMALS);
    }

    public boolean isZero() {
        for (long slot : slots) {
            if (slot != 0) {
                return false;
            }
        }
        return true;
    }

    private void addWide(int slot, long high, long low) {
        long sum = slots[slot] + low;
        long carry = sum + Long.MIN_VALUE < low + Long.MIN_VALUE ? 1 : 0;
        slots[slot] = sum;
        slots[slot + HIGH] = Math.addExact(slots[slot + HIGH], Math.addExact(high, carry));
    }
}
