package org.gridtally.cli.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.gridtally.cli.Cli;

/** Seeded sacct output, whose totals the tests work out for themselves. */
public final class Jobs {
    public static final String HEADER =
            "Cluster|JobID|Account|User|Partition|State|Submit|Start|End|ElapsedRaw|TotalCPU|AllocCPUS|NodeList|JobName\n";
    /** 2024-11-20T00:00:00Z, so that the jobs cross a year's end. */
    public static final long FIRST_S = 1_732_060_800L;

    public record Job(
            String cluster,
            String id,
            String account,
            String user,
            long startS,
            long wallS,
            long cpuS,
            int cores,
            String node) {
        public long endS() {
            return startS + wallS;
        }

        public String line() {
            return String.join(
                            "|",
                            cluster,
                            id,
                            account,
                            user,
                            "grid",
                            "COMPLETED",
                            "" + (startS - 7),
                            "" + startS,
                            "" + endS(),
                            "" + wallS,
                            "%d-%02d:%02d:%02d".formatted(cpuS / 86_400, cpuS / 3600 % 24, cpuS / 60 % 60, cpuS % 60),
                            "" + cores,
                            node,
                            "job")
                    + "\n";
        }

        public Job shifted(long seconds) {
            return new Job(cluster, id, account, user, startS + seconds, wallS, cpuS, cores, node);
        }

        public Job withCpuS(long seconds) {
            return new Job(cluster, id, account, user, startS, wallS, seconds, cores, node);
        }
    }

    private Jobs() {}

    /** Over a hundred days; one in ten has no CPU time. */
    public static List<Job> random(long seed, int count) {
        Random random = new Random(seed);
        List<Job> jobs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            long wallS = 1 + random.nextInt(random.nextInt(5) == 0 ? 400_000 : 9000);
            int cores = 1 << random.nextInt(4);
            int user = random.nextInt(9);
            jobs.add(new Job(
                    "tier1",
                    i % 10 < 3 ? (100 + i / 10 * 10) + "_" + i % 10 : "" + (100 + i),
                    List.of("lalice", "lcms", "physics").get(user % 3),
                    "user" + user,
                    FIRST_S + 8_640_000L * i / count + random.nextInt(5000),
                    wallS,
                    random.nextInt(10) == 0 ? 0 : 1 + random.nextLong(wallS * cores),
                    cores,
                    "wn00" + (1 + random.nextInt(4))));
        }
        return jobs;
    }

    public static String text(List<Job> jobs) {
        return jobs.stream().map(Job::line).collect(Collectors.joining("", HEADER, ""));
    }

    /** Asserts that the database holds exactly these jobs' totals, and that verify agrees. */
    public static void assertStored(Cli cli, List<Job> jobs) {
        cli.run("verify").ok();
        List<Map<String, Object>> rows = cli.rows("report", "--by", "cluster");
        assertThat(rows).hasSize(jobs.isEmpty() ? 0 : 1);
        for (Map<String, Object> row : rows) {
            assertThat(row)
                    .containsEntry("jobs", jobs.size())
                    .containsEntry(
                            "cpu_hours",
                            hours(jobs.stream().mapToLong(Job::cpuS).sum()))
                    .containsEntry(
                            "core_hours",
                            hours(jobs.stream()
                                    .mapToLong(job -> job.wallS * job.cores)
                                    .sum()));
        }
    }

    public static BigDecimal hours(long seconds) {
        return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 6, RoundingMode.HALF_UP);
    }
}
