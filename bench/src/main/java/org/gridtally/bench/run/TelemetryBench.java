package org.gridtally.bench.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.gridtally.bench.run.Stage.Timing;
import org.gridtally.bench.telemetry.Cluster;
import org.gridtally.store.db.Address;

/** The import of LDMS files against DuckDB's plain copy, the size of the Parquet, and a job's series. */
final class TelemetryBench {
    /** The default --jobs gives 2 GB. */
    private static final long CSV_BYTES_PER_JOB = 2000;

    private static final Path REAL = Stage.ROOT.resolve("../shared/data/telemetry/ldms");

    /** Those that the default metrics read. */
    private static final Map<String, String> COLUMNS = Map.of(
            "meminfo", "MemTotal, MemAvailable, AnonPages, SwapTotal, SwapFree",
            "procstat", "\"user\", nice, sys, irq, softirq, iowait",
            "vmstat", "pgpgin, pgpgout");

    private final Stage stage;
    private final long csvBytes;
    private final Address database;
    private final Path parquet;
    private final Path defaultColumns;
    private final Path allColumns;
    private int lastJob;

    TelemetryBench(Stage stage, int jobs) throws IOException {
        this.stage = stage;
        this.csvBytes = jobs * CSV_BYTES_PER_JOB;
        this.database = stage.database();
        this.parquet = stage.path("parquet");
        this.defaultColumns = Files.writeString(stage.path("default.toml"), "");
        this.allColumns = Files.writeString(stage.path("all.toml"), "[telemetry]\nkeep = [\"*\"]\n");
    }

    void run() throws IOException {
        Cluster cluster = new Cluster(csvBytes);
        Path csv = stage.path("ldms");
        cluster.writeLdms(csv);
        cluster.writeSacct(stage.path("ldms-jobs"));
        stage.time(Stage.gridtally(database, "import", "--config", defaultColumns, stage.path("ldms-jobs")));

        double csvMb = bytes(csv) / 1e6;
        Stage.heading(String.format(Locale.ROOT, "LDMS, %,.0f MB generated for %d nodes", csvMb, Cluster.NODES));
        Timing plain = stage.median(() -> Stage.stopwatch(() -> plainCopy(csv)));
        Stage.row("DuckDB's plain copy of the default columns, the queries alone", plain, speed(csvMb, plain));
        Timing ours = stage.median(() -> importAnew(defaultColumns, csv));
        Stage.row(
                "`telemetry import`",
                ours,
                speed(csvMb, ours) + ", " + Stage.times(ours.seconds(), plain.seconds(), "DuckDB"));
        List<String> sizes = new ArrayList<>(List.of(size("Generated", "default", csv)));
        Stage.row("The same files again", stage.median(command(defaultColumns, csv)), "");
        Stage.row("A job's series, as the dashboard asks for them", series(cluster), "");

        // Keeping every column is several times slower, and a fifth shows the ratio as well.
        FileUtils.deleteDirectory(csv.toFile());
        new Cluster(csvBytes / 5).writeLdms(csv);
        Timing all = importAnew(allColumns, csv);
        Stage.row("`telemetry import` of a fifth, keeping all columns", all, speed(bytes(csv) / 1e6, all));
        sizes.add(size("Generated", "all", csv));
        FileUtils.deleteDirectory(csv.toFile());

        if (Files.isDirectory(REAL)) {
            Path[] real = {REAL.resolve("baseline"), REAL.resolve("memleak")};
            importAnew(defaultColumns, real);
            sizes.add(size("Real", "default", real));
            importAnew(allColumns, real);
            sizes.add(size("Real", "all", real));
        }
        System.out.println("\n| LDMS data | Columns | CSV | Parquet | Smaller by |\n|---|---|---|---|---|");
        sizes.forEach(System.out::println);
        stage.drop(database);
    }

    private Timing importAnew(Path config, Path... csv) {
        FileUtils.deleteQuietly(parquet.toFile());
        return stage.time(command(config, csv));
    }

    private List<String> command(Path config, Path... csv) {
        List<String> command = new ArrayList<>(
                Stage.gridtally(database, "telemetry", "import", "--config", config, "--folder", parquet));
        Stream.of(csv).forEach(path -> command.add(path.toString()));
        if (csv[0].startsWith(REAL)) {
            // Real files end in a cut row, which gives the exit status 3.
            command.addAll(0, List.of("sh", "-c", "\"$@\" || [ $? = 3 ]", "sh"));
        }
        return command;
    }

    /** Each repeat asks for another job. */
    private Timing series(Cluster cluster) {
        try (Connection connection = DriverManager.getConnection(database.url());
                PreparedStatement query = connection.prepareStatement(
                        "SELECT time_s, metric, mean, peak, shared FROM staff_telemetry_series WHERE cluster = 'bench' AND job = ? AND task = -1")) {
            return stage.median(() -> Stage.stopwatch(() -> ask(query, 1 + lastJob++ % cluster.jobs())));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void ask(PreparedStatement query, int job) {
        try {
            query.setInt(1, job);
            // The driver fetches all rows at once.
            try (ResultSet rows = query.executeQuery()) {
                if (!rows.next()) {
                    throw new IllegalStateException("job " + job + " has no series; raise --jobs");
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void plainCopy(Path csv) {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            for (Map.Entry<String, String> sampler : COLUMNS.entrySet()) {
                try (PreparedStatement copy = duck.prepareStatement(
                        "COPY (SELECT \"#Time\", ProducerName, %s FROM read_csv($1, header = true)) TO $2 (FORMAT parquet, COMPRESSION zstd)"
                                .formatted(sampler.getValue()))) {
                    copy.setString(1, csv.resolve(sampler.getKey() + ".*").toString());
                    copy.setString(2, stage.path("plain.parquet").toString());
                    copy.execute();
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private String size(String data, String columns, Path... csv) {
        double before = (double) Stream.of(csv).mapToLong(TelemetryBench::bytes).sum();
        long after = bytes(parquet) - bytes(parquet.resolve("_work"));
        return String.format(
                Locale.ROOT,
                "| %s | %s | %,.2f MB | %,.2f MB | %.1f × |",
                data,
                columns,
                before / 1e6,
                after / 1e6,
                before / after);
    }

    private static String speed(double megabytes, Timing timing) {
        return Math.round(megabytes / timing.seconds()) + " MB/s";
    }

    private static long bytes(Path folder) {
        return FileUtils.sizeOfDirectory(folder.toFile());
    }
}
