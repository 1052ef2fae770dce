package org.gridtally.store.db;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jooq.DSLContext;

/**
 * Runs a session's statements in order on another thread, so that the server works on one batch while the next is
 * prepared. After a failure it runs nothing more, least of all a commit.
 */
public final class Background implements AutoCloseable {
    /** Each waiting step holds its rows in memory. */
    private static final int MAX_WAITING = 8;

    private final WriteSession session;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private final Deque<CompletableFuture<Void>> steps = new ArrayDeque<>();
    private CompletableFuture<Void> last = CompletableFuture.completedFuture(null);

    public Background(WriteSession session) {
        this.session = session;
    }

    public void submit(Consumer<WriteSession> step) {
        last = last.thenRunAsync(() -> step.accept(session), thread);
        steps.add(last);
        if (steps.size() > MAX_WAITING) {
            await(steps.remove());
        }
    }

    /** Waits for every step, after which the caller may use the connection. */
    public DSLContext idle() {
        await(last);
        return session.sql();
    }

    private static void await(CompletableFuture<Void> step) {
        try {
            step.join();
        } catch (java.util.concurrent.CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        }
    }

    /** Lets the submitted steps end. Their failure is reported by {@link #idle()}, or is second to the caller's own. */
    @Override
    public void close() {
        last.handle((done, failure) -> true).join();
        thread.shutdown();
    }
}
