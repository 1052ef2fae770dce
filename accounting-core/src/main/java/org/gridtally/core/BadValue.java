package org.gridtally.core;

import java.util.Objects;

/** One value cannot be used. The message gives the cause; whoever catches it adds the place. */
public final class BadValue extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadValue(String message) {
        // No stack trace: a damaged file can raise millions of these.
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return Objects.requireNonNull(super.getMessage());
    }
}
