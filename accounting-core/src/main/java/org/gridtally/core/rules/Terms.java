package org.gridtally.core.rules;

import org.gridtally.core.run.Owner;

/** What the rules say about one owner's runs that end in one stretch of days. It is compared by identity. */
public final class Terms {
    private final Owner owner;
    private final Vo vo;
    private final Scorer scorer;

    Terms(Owner owner, Vo vo, Scorer scorer) {
        this.owner = owner;
        this.vo = vo;
        this.scorer = scorer;
    }

    public Owner owner() {
        return owner;
    }

    public Vo vo() {
        return vo;
    }

    public Scorer scorer() {
        return scorer;
    }
}
