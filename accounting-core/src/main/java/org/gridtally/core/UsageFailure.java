package org.gridtally.core;

/** A failure that the command line or the configuration must mend. */
public final class UsageFailure extends Failure {
    private static final long serialVersionUID = 1L;

    public UsageFailure(String message) {
        super(message);
    }
}
