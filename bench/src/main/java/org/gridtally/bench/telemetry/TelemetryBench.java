package org.gridtally.bench.telemetry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench/telemetry",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        description = "Generates LDMS files of 64 nodes, and times their import against DuckDB's plain copy.")
public final class TelemetryBench implements Callable<Integer> {
    private static final Path ROOT = Path.of(System.getProperty("gridtally.root", "."));
    private static final int SERIES_ASKED = 21;

    @Option(names = "--mb", description = "The least size of the CSV, in MB.")
    private int megabytes = 2000;

    @Option(names = "--all-columns-mb", description = "The same, for the import that keeps all columns.")
    private int allColumnsMegabytes = 400;

    @Option(names = "--rounds", description = "Timed rounds, of which the median counts.")
    private int rounds = 3;

    @Option(names = "--real", paramLabel = "DIR", description = "Real LDMS files, whose Parquet sizes are given apart.")
    private @Nullable Path real;

    @Option(names = "--keep", paramLabel = "DIR", description = "Work in this new folder, and leave it.")
    private @Nullable Path keep;

    private Path work = Path.of("");
    private int imports;

    public static void main(String[] args) {
        System.exit(new CommandLine(new TelemetryBench()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        work = keep == null
                ? Files.createTempDirectory("gridtally-bench")
                : Files.createDirectory(keep).toAbsolutePath();
        Files.writeString(work.resolve("default.toml"), "");
        Files.writeString(work.resolve("all.toml"), "[telemetry]\nkeep = [\"*\"]\n");
        try {
            Cluster cluster = generate(megabytes, "csv");
            cluster.writeSacct(work.resolve("sacct.txt"));
            gridtally("default", "import", work.resolve("sacct.txt"));
            speed(cluster, work.resolve("csv"));
            series(cluster);
            generate(Math.min(megabytes, allColumnsMegabytes), "csv-part");
            size("generated", "all", work.resolve("csv-part"));
            if (real != null) {
                size("real", "default", real);
                size("real", "all", real);
            }
        } finally {
            gridtally("default", "db", "stop");
            if (keep == null) {
                for (Path file :
                        files(work).stream().sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        }
        return 0;
    }

    private Cluster generate(int size, String folder) {
        Cluster cluster = new Cluster((int) (size * 1_000_000L / Cluster.BYTES_PER_SAMPLE / Cluster.NODES) + 1);
        cluster.writeLdms(work.resolve(folder));
        return cluster;
    }

    private void speed(Cluster cluster, Path csv) throws IOException, InterruptedException {
        double csvMb = bytes(csv, "") / 1e6;
        print(
                "%,.0f MB of CSV, %d nodes, %d jobs, %d cores here",
                csvMb,
                Cluster.NODES,
                cluster.jobs().size(),
                Runtime.getRuntime().availableProcessors());
        List<Timed> ours = new ArrayList<>();
        List<Timed> plain = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            plain.add(Timed.run(
                    new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin/java").toString(),
                            "-XX:+UseSerialGC",
                            "-cp",
                            ROOT + "/bench/target/lib/*:" + ROOT + "/telemetry/target/lib/*",
                            PlainCopy.class.getName(),
                            csv.toString(),
                            Files.createDirectories(work.resolve("plain")).toString()),
                    work.resolve("log")));
            ours.add(importInto("default", csv));
        }
        Timed our = median(ours);
        Timed their = median(plain);
        print("%s", our.output().lines().limit(2).collect(Collectors.joining("\n")));
        print(
                "telemetry import   %6.2f s  %6.2f CPU s  %4.0f MB/s  peak %,d MB",
                our.wallS(),
                our.cpuS(),
                csvMb / our.wallS(),
                ours.stream().mapToLong(Timed::peakBytes).max().orElseThrow() / 1_000_000);
        print(
                "DuckDB plain copy  %6.2f s  %6.2f CPU s  %4.0f MB/s  peak %,d MB (%.2f s without its start)",
                their.wallS(),
                their.cpuS(),
                csvMb / their.wallS(),
                their.peakBytes() / 1_000_000,
                Double.parseDouble(their.output()
                        .strip()
                        .lines()
                        .reduce((first, last) -> last)
                        .orElseThrow()));
        print(
                "import / plain copy: %.2f by wall time, %.2f by CPU time, both as whole processes",
                our.wallS() / their.wallS(), our.cpuS() / their.cpuS());
        printSize("generated", "default", csv, our);
    }

    /** All points of all metrics, through the view that the dashboard reads; each job is asked for once. */
    private void series(Cluster cluster) throws IOException, InterruptedException, SQLException {
        List<Double> millis = new ArrayList<>();
        long points = 0;
        try (Connection database = DriverManager.getConnection(
                        gridtally("default", "db", "url").output().strip());
                PreparedStatement query = database.prepareStatement(
                        "SELECT time_s, metric, mean, peak, shared FROM staff_telemetry_series WHERE cluster = 'bench' AND job = ? AND task = -1")) {
            for (int i = 0; i < SERIES_ASKED; i++) {
                query.setInt(1, 1 + i * cluster.jobs().size() / SERIES_ASKED);
                long start = System.nanoTime();
                try (ResultSet rows = query.executeQuery()) {
                    while (rows.next()) {
                        points++;
                    }
                }
                millis.add((System.nanoTime() - start) / 1e6);
            }
        }
        Collections.sort(millis);
        print(
                "a job's series: median %.0f ms, slowest %.0f ms, %,d points on average",
                millis.get(SERIES_ASKED / 2), millis.get(SERIES_ASKED - 1), points / SERIES_ASKED);
    }

    private void size(String data, String columns, Path csv) throws IOException, InterruptedException {
        printSize(data, columns, csv, importInto(columns, csv));
    }

    private void printSize(String data, String columns, Path csv, Timed timed) throws IOException {
        print(
                "Parquet, %s data, %s columns: %.1f times smaller (%,.1f MB of CSV in %.1f s, peak %,d MB)",
                data,
                columns,
                (double) bytes(csv, "") / bytes(lastOutput(), ".parquet"),
                bytes(csv, "") / 1e6,
                timed.wallS(),
                timed.peakBytes() / 1_000_000);
    }

    private Timed importInto(String config, Path csv) throws IOException, InterruptedException {
        imports++;
        return gridtally(config, "telemetry", "import", "--folder", lastOutput(), csv);
    }

    private Path lastOutput() {
        return work.resolve("parquet-" + imports);
    }

    private Timed gridtally(String config, Object... arguments) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(Stream.concat(Stream.of(ROOT.resolve("bin/gridtally")), Stream.of(arguments))
                        .map(Object::toString)
                        .toList());
        command.environment().remove("GRIDTALLY_DB");
        command.environment().put("GRIDTALLY_HOME", work.resolve("home").toString());
        command.environment()
                .put("GRIDTALLY_CONFIG", work.resolve(config + ".toml").toString());
        return Timed.run(command, work.resolve("log"));
    }

    private static Timed median(List<Timed> timings) {
        return timings.stream()
                .sorted(Comparator.comparingDouble(Timed::wallS))
                .toList()
                .get(timings.size() / 2);
    }

    private static long bytes(Path folder, String suffix) throws IOException {
        return files(folder).stream()
                .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(suffix))
                .mapToLong(file -> file.toFile().length())
                .sum();
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.toList();
        }
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
