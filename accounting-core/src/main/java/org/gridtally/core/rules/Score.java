package org.gridtally.core.rules;

import java.math.BigDecimal;

/**
 * A benchmark score per core. HS06 and HEPscore23 share one scale.
 *
 * @param micro millionths, so that sums of time × score are exact
 * @param hepScore23 whether it is HEPscore23 on every node
 */
public record Score(long micro, boolean hepScore23) {
    public static final int DECIMALS = 6;

    public BigDecimal perCore() {
        return BigDecimal.valueOf(micro, DECIMALS);
    }
}
