package org.gridtally.store.telemetry;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gridtally.store.db.Database;
import org.gridtally.store.telemetry.TelemetryModule.Joining;
import org.gridtally.store.telemetry.TelemetryModule.Reading;
import org.jspecify.annotations.Nullable;

/** Imports that run as Slurm job arrays. A pool is named by its number or by its folder. */
public interface Pools {
    /**
     * What to submit.
     *
     * @param tasks the most tasks to share the files among
     * @param program what the jobs run
     * @param sbatchOptions for the array and for the job that loads its results
     */
    record Request(
            String cluster,
            List<Path> files,
            TelemetryModule.Mode mode,
            int tasks,
            Path program,
            List<String> sbatchOptions) {}

    /**
     * How far a pool is. Null is unknown.
     *
     * @param faults what the finished tasks reported of their input
     * @param load the state of the job that loads the summaries
     * @param problems a sentence for each errored task, and for anything else amiss
     */
    record Status(
            String pool,
            @Nullable Integer total,
            int done,
            int inProgress,
            int errored,
            @Nullable Integer pending,
            @Nullable Long faults,
            @Nullable String load,
            List<String> problems) {}

    /**
     * Returns the pool's number.
     *
     * @param loader the variables that lead the loading job to the database; workers do not get them
     */
    String submit(Request request, Map<String, String> loader);

    /**
     * @param pool also a jrnr locks folder; without one, all pools
     * @param total of a jrnr pool, whose locks do not say
     */
    List<Status> status(Optional<String> pool, Optional<Integer> total);

    /** Submits the errored tasks again, and a job to load them. Without a pool, the latest. */
    void retry(Optional<String> pool, List<String> sbatchOptions, Map<String, String> loader);

    /** Runs one task here. */
    Reading run(String pool, int task);

    /** Loads what the finished tasks have read. */
    Joining load(String pool, Database database);
}
