package org.gridtally.store.db;

import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.CoreErrorCode;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationState;
import org.gridtally.core.Failure;

/** Runs Flyway on the migrations of {@code sql/}. */
final class Migrations {
    private Migrations() {}

    static void apply(Database database) {
        try {
            Flyway flyway = Flyway.configure()
                    .dataSource(database.dataSource())
                    .locations("classpath:org/gridtally/sql")
                    .placeholderReplacement(false)
                    .loggers("slf4j")
                    .load();
            // The migrations can be repeated, so one that failed half-way is simply run again.
            if (Stream.of(flyway.info().all()).anyMatch(migration -> migration.getState() == MigrationState.FAILED)) {
                flyway.repair();
            }
            flyway.migrate();
        } catch (FlywayException e) {
            if (e.getErrorCode() == CoreErrorCode.NON_EMPTY_SCHEMA_WITHOUT_SCHEMA_HISTORY_TABLE) {
                throw new Failure(
                        "Database " + database.address()
                                + " holds tables that are not gridtally's. Give gridtally an empty database of its own.",
                        e);
            }
            throw DatabaseFailure.of(database.address(), e);
        }
    }
}
