package org.gridtally.telemetry;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gridtally.core.telemetry.Payload;
import org.gridtally.store.db.Database;
import org.gridtally.store.telemetry.Pools;
import org.gridtally.store.telemetry.TelemetryModule;
import org.gridtally.telemetry.join.Joiner;
import org.gridtally.telemetry.ldms.LdmsImport;
import org.gridtally.telemetry.payload.PayloadFile;
import org.gridtally.telemetry.pool.SlurmPools;

/** The module's one way in. */
public final class DuckTelemetry implements TelemetryModule {
    @Override
    public Reading read(Setup setup, String cluster, List<Path> files, Mode mode) {
        return LdmsImport.run(setup, cluster, files, mode);
    }

    @Override
    public Joining join(Setup setup, Database database) {
        return Joiner.run(setup, database);
    }

    @Override
    public Payload payload(Path file, long startS) {
        return PayloadFile.read(file, startS);
    }

    @Override
    public Pools pools(Setup setup, Map<String, String> environment) {
        return new SlurmPools(this, setup, environment);
    }
}
