package org.gridtally.core.legacy;

import java.util.List;
import java.util.Locale;

/** What a column of a legacy report holds. */
public enum Role {
    GROUP,
    USER,
    ACCOUNT,
    PARTITION,
    JOBS,
    CPU,
    WALL,
    CORE_TIME,
    AVG_CORES;

    public static final List<Role> NAMES = List.of(GROUP, USER, ACCOUNT, PARTITION);
    public static final List<Role> TIMES = List.of(CPU, WALL, CORE_TIME);

    /** The spelling in the configuration. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
