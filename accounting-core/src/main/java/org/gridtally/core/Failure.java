package org.gridtally.core;

/** A command cannot go on. The message is for the user: where, what was found and what to do. */
public class Failure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Failure(String message) {
        super(message);
    }

    public Failure(String message, Throwable cause) {
        super(message, cause);
    }
}
