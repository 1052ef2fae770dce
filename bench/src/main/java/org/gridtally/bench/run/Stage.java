package org.gridtally.bench.run;

import java.io.IOException;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gridtally.bench.site.Site;
import org.gridtally.bench.site.Spelling;
import org.gridtally.store.db.Address;
import org.gridtally.store.db.Database;
import org.gridtally.store.server.PrivateServer;
import org.jspecify.annotations.Nullable;

/** Where benchmarks run: a scratch folder, a private MariaDB with its default durability, and the table of results. */
final class Stage implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("gridtally.root", "."));
    static final LocalDate LAST_DAY = LocalDate.of(2025, 12, 31);

    /** A whole process, from its start to its exit. */
    record Timing(double seconds, long peakMb) {}

    private final Path folder;
    private final PrivateServer server;
    private final int repeats;
    private int databases;

    Stage(Path folder, int repeats) {
        this.folder = folder;
        this.repeats = repeats;
        this.server = new PrivateServer(folder);
        server.start();
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, Site site, Spelling spelling, IntStream order) throws IOException {
        try (Writer out = Files.newBufferedWriter(path(name))) {
            spelling.write(site, order, out);
        }
        // Writing it back to disk must not fall into a measurement.
        try (FileChannel file = FileChannel.open(path(name), StandardOpenOption.WRITE)) {
            file.force(true);
        }
        return path(name);
    }

    Path write(String name, Site site) throws IOException {
        return write(name, site, Spelling.SACCT, IntStream.range(0, site.jobs()));
    }

    /** An empty database with its schema. */
    Address database() {
        Address address = server.address("bench" + ++databases);
        Database.open(address).close();
        return address;
    }

    void drop(Address address) {
        try (Database database = Database.connect(address)) {
            database.record(sql -> sql.execute("DROP DATABASE " + sql.fetchValue("SELECT DATABASE()")));
        }
    }

    /** The command line of bin/gridtally under the generated site's rules. */
    static List<String> gridtally(@Nullable Address database, Object... args) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "GRIDTALLY_CONFIG=" + ROOT.resolve("bench/site.toml"),
                "GRIDTALLY_DB=" + (database == null ? "" : database.url()),
                ROOT.resolve("bin/gridtally").toString()));
        Stream.of(args).forEach(arg -> command.add(arg.toString()));
        return command;
    }

    /** Runs a command that must succeed. Its output is left in the file "out". */
    Timing time(List<String> command) {
        try {
            long startNs = System.nanoTime();
            Process process = new ProcessBuilder(command)
                    .redirectOutput(path("out").toFile())
                    .redirectError(path("err").toFile())
                    .start();
            long peakKb = 0;
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                peakKb = Math.max(peakKb, peakKb(process));
            }
            double seconds = (System.nanoTime() - startNs) / 1e9;
            if (process.exitValue() != 0) {
                throw new IllegalStateException(command + " failed: " + Files.readString(path("err")));
            }
            return new Timing(seconds, peakKb / 1024);
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(command.toString(), e);
        }
    }

    /** The median of the repeats. */
    Timing median(Supplier<Timing> measurement) {
        return Stream.generate(measurement)
                .limit(repeats)
                .sorted(Comparator.comparingDouble(Timing::seconds))
                .toList()
                .get(repeats / 2);
    }

    Timing median(List<String> command) {
        return median(() -> time(command));
    }

    static Timing stopwatch(Runnable work) {
        long startNs = System.nanoTime();
        work.run();
        return new Timing((System.nanoTime() - startNs) / 1e9, 0);
    }

    static void heading(String title) {
        System.out.println("\n| " + title + " | Time | Ratio | Peak memory |\n|---|---|---|---|");
    }

    static void row(String work, Timing timing, String ratio) {
        String time = timing.seconds < 0.1
                ? String.format(Locale.ROOT, "%.0f ms", timing.seconds * 1000)
                : String.format(Locale.ROOT, "%.2f s", timing.seconds);
        System.out.println("| " + work + " | " + time + " | " + ratio + " | "
                + (timing.seconds < 1 || timing.peakMb == 0 ? "" : timing.peakMb + " MB") + " |");
    }

    static String times(double value, double base, String what) {
        return String.format(Locale.ROOT, "%.2f × %s", value / base, what);
    }

    private static long peakKb(Process process) {
        try {
            Matcher peak = Pattern.compile("VmHWM:\\s*(\\d+)")
                    .matcher(Files.readString(Path.of("/proc", Long.toString(process.pid()), "status")));
            return peak.find() ? Long.parseLong(peak.group(1)) : 0;
        } catch (IOException justEnded) {
            return 0;
        }
    }

    @Override
    public void close() {
        server.stop();
    }
}
