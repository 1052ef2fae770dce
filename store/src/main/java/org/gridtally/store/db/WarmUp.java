package org.gridtally.store.db;

import static org.gridtally.store.schema.tables.RollupVo.ROLLUP_VO;

import java.time.LocalDate;
import java.util.concurrent.CompletableFuture;
import org.jooq.SQLDialect;
import org.jooq.conf.Settings;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** Starts jOOQ on a second thread, while a short command reads its configuration and connects. */
public final class WarmUp {
    private static volatile @Nullable CompletableFuture<?> ended;

    private WarmUp() {}

    /**
     * From here until a database has been opened, the caller must not touch jOOQ: its classes need each other to
     * initialise, so two threads that start it can deadlock.
     */
    public static synchronized void begin() {
        if (ended != null) {
            return;
        }
        ended = CompletableFuture.runAsync(WarmUp::rehearse, work -> {
            Thread thread = new Thread(work, "warm-up");
            thread.setDaemon(true);
            thread.start();
        });
    }

    static void await() {
        CompletableFuture<?> begun = ended;
        if (begun != null) {
            begun.join();
        }
    }

    private static void rehearse() {
        Settings settings = Database.settings();
        DSL.using(SQLDialect.MARIADB, settings)
                .select(
                        ROLLUP_VO.VO,
                        DSL.sum(ROLLUP_VO.JOBS),
                        DSL.field("MIN({0})", DSL.field(DSL.name("a"))).as("a"))
                .from(ROLLUP_VO)
                .where(ROLLUP_VO
                        .PERIOD_KIND
                        .eq("")
                        .or(ROLLUP_VO.PERIOD_START.between(LocalDate.EPOCH, LocalDate.EPOCH)))
                .groupBy(ROLLUP_VO.VO)
                .orderBy(ROLLUP_VO.VO.desc())
                .limit(1)
                .getSQL();
    }
}
