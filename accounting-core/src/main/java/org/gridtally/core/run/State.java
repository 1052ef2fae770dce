package org.gridtally.core.run;

/** How a run ended. The database holds the ordinal, so new states go last. */
public enum State {
    /** The input has no state. */
    UNKNOWN,
    COMPLETED,
    FAILED,
    TIMEOUT,
    CANCELLED,
    NODE_FAIL,
    PREEMPTED,
    OUT_OF_MEMORY,
    BOOT_FAIL,
    DEADLINE,
    REQUEUED,
    RESIZING,
    REVOKED,
    /** A state that this release does not know. The run counts all the same. */
    OTHER;

    private static final State[] ALL = values();

    public static State ofCode(int code) {
        return ALL[code];
    }

    public int code() {
        return ordinal();
    }

    /** Whether the job went on in another run. */
    public boolean continues() {
        return this == REQUEUED || this == RESIZING;
    }

    /** Whether the run broke, as opposed to finishing or being stopped. */
    public boolean failed() {
        return this == FAILED || this == NODE_FAIL || this == BOOT_FAIL || this == OUT_OF_MEMORY;
    }
}
