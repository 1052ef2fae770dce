package org.gridtally.bench.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.gridtally.bench.telemetry.Columns.Spec;
import org.jspecify.annotations.Nullable;

/** An invented cluster's jobs, and what LDMS would write about its nodes once a second. */
public final class Cluster {
    public static final int NODES = 64;
    /** Of a row of each of the three samplers. */
    private static final int BYTES_PER_SAMPLE = 1950;

    private static final long START_S = 1_746_576_000;
    private static final int NODES_PER_RACK = 8;

    /** @param busy the part of its cores that it keeps busy */
    private record Job(
            int id, int firstNode, int nodes, int fromS, int toS, double busy, long memoryKib, long leakKibPerS) {}

    private final int seconds;
    private final List<Job> jobs = new ArrayList<>();

    /** Each rack runs jobs of 1, 2, 4 or 8 nodes, of ten minutes to two hours, with a pause between them. */
    public Cluster(long csvBytes) {
        this.seconds = (int) (csvBytes / BYTES_PER_SAMPLE / NODES) + 1;
        SplittableRandom random = new SplittableRandom(1);
        for (int node = 0, width; node < NODES; node += width) {
            width = 1 << (node / NODES_PER_RACK % 4);
            for (int fromS = random.nextInt(30); fromS < seconds; ) {
                int toS = fromS + random.nextInt(600, 7200);
                jobs.add(new Job(
                        jobs.size() + 1,
                        node,
                        width,
                        fromS,
                        toS,
                        random.nextInt(5) == 0 ? 0.1 : 0.98,
                        random.nextLong(2 << 20, 20 << 20),
                        random.nextInt(8) == 0 ? 4000 : 0));
                fromS = toS + random.nextInt(5, 90);
            }
        }
    }

    /** They are numbered from 1. */
    public int jobs() {
        return jobs.size();
    }

    public void writeSacct(Path file) throws IOException {
        Files.writeString(
                file,
                jobs.stream()
                        .map(job -> String.format(
                                Locale.ROOT,
                                "%d|bench|user|COMPLETED|%d|%d|%d|%d|wn[%03d-%03d]\n",
                                job.id,
                                START_S + job.fromS,
                                START_S + job.toS,
                                job.toS - job.fromS,
                                job.nodes * Columns.CORES,
                                job.firstNode,
                                job.firstNode + job.nodes - 1))
                        .collect(Collectors.joining(
                                "", "JobID|Cluster|User|State|Start|End|ElapsedRaw|AllocCPUS|NodeList\n", "")));
    }

    /** One file for each sampler and hour, as a daemon that rolls over hourly leaves them. */
    public void writeLdms(Path folder) {
        Map.of("meminfo", Columns.meminfo(), "procstat", Columns.procstat(), "vmstat", Columns.vmstat())
                .entrySet()
                .parallelStream()
                .forEach(sampler -> {
                    try {
                        write(Files.createDirectories(folder), sampler.getKey(), sampler.getValue());
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }

    private void write(Path folder, String sampler, List<Spec> columns) throws IOException {
        SplittableRandom random = new SplittableRandom(sampler.hashCode());
        long[][] values = new long[NODES][];
        Arrays.setAll(
                values,
                node -> columns.stream()
                        .mapToLong(column -> "+ui".indexOf(column.motion()) < 0
                                ? column.start()
                                : (long) (column.start() * random.nextDouble(0.5, 1.5)))
                        .toArray());
        StringBuilder row = new StringBuilder();
        for (int hourS = 0; hourS < seconds; hourS += 3600) {
            try (OutputStream out = new BufferedOutputStream(
                    Files.newOutputStream(folder.resolve(sampler + "." + (START_S + hourS))), 1 << 20)) {
                out.write(columns.stream()
                        .map(Spec::name)
                        .collect(Collectors.joining(
                                ",", "#Time,Time_usec,ProducerName,component_id,job_id,app_id,", "\n"))
                        .getBytes(UTF_8));
                for (int second = hourS; second < Math.min(seconds, hourS + 3600); second++) {
                    Job[] running = running(second);
                    for (int node = 0; node < NODES; node++) {
                        int micros = 1500 + random.nextInt(500);
                        row.setLength(0);
                        row.append(START_S + second)
                                .append(".00")
                                .append(micros)
                                .append(',')
                                .append(micros)
                                .append(node < 10 ? ",wn00" : ",wn0")
                                .append(node)
                                .append(',')
                                .append(node)
                                .append(",0,0");
                        move(columns, values[node], running[node], second, random, row);
                        out.write(row.append('\n').toString().getBytes(UTF_8));
                    }
                }
            }
        }
    }

    private Job[] running(int second) {
        Job[] running = new Job[NODES];
        jobs.stream()
                .filter(job -> job.fromS <= second && second < job.toS)
                .forEach(job -> Arrays.fill(running, job.firstNode, job.firstNode + job.nodes, job));
        return running;
    }

    private static void move(
            List<Spec> columns,
            long[] values,
            @Nullable Job job,
            int second,
            SplittableRandom random,
            StringBuilder row) {
        double busy = job == null ? 0 : job.busy;
        long memoryKib = job == null
                ? 0
                : job.memoryKib * Math.min(40, second - job.fromS) / 40 + job.leakKibPerS * (second - job.fromS);
        for (int i = 0; i < values.length; i++) {
            Spec column = columns.get(i);
            char motion = column.motion();
            if (motion == 'u' || motion == 'i') {
                values[i] += Math.max(
                        0,
                        Math.round(column.step() * (motion == 'u' ? busy : 1 - busy)
                                + (random.nextDouble() - 0.5) * (1.5 + column.step() / 200.0)));
            } else if (motion != '=' && random.nextDouble() < column.chance()) {
                long size = 1L + random.nextInt(2 * column.step());
                values[i] = Math.max(0, values[i] + (motion == '+' || random.nextBoolean() ? size : -size));
            }
            row.append(',').append(values[i] + (motion == 'm' ? memoryKib : motion == 'M' ? -memoryKib : 0));
        }
    }
}
