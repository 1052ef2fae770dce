package org.gridtally.core.report;

import java.util.Locale;
import org.gridtally.core.rules.Vo;
import org.gridtally.core.run.Owner;

/** What a report can group and filter by. */
public enum Dimension {
    VO,
    CLUSTER,
    ACCOUNT,
    USER,
    PARTITION;

    /** The spelling in options, JSON and CSV. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String of(Owner owner, Vo vo) {
        return switch (this) {
            case VO -> vo.name();
            case CLUSTER -> owner.cluster();
            case ACCOUNT -> owner.account();
            case USER -> owner.user();
            case PARTITION -> owner.partition();
        };
    }
}
