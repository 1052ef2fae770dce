package org.gridtally.cli;

/** The exit statuses. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    /** Done, but lines were rejected or a check found a difference. */
    public static final int DIFFERENCES = 3;

    private Exit() {}
}
