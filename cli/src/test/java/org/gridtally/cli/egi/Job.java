package org.gridtally.cli.egi;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gridtally.cli.Cli;

/** A run of the test site, from which tests write both sacct's output and what a publisher would have sent. */
record Job(
        int id,
        String cluster,
        String account,
        Instant end,
        long wallS,
        long cpuMs,
        int cores,
        String node,
        String state) {
    static final String SITE = """
            [[cluster]]
            name = "one"
            site = "TEST-T2"
            timezone = "Europe/Moscow"
            [[cluster]]
            name = "two"
            site = "TEST-T2"
            timezone = "Europe/Moscow"
            [[vo]]
            name = "atlas"
            account = "atlas"
            [[vo]]
            name = "cms"
            account = "cms"
            [[vo]]
            name = "lhcb"
            account = "lhcb"
            [[benchmark]]
            name = "HS06"
            per_core = 10.5
            nodes = "old"
            [[benchmark]]
            name = "HEPscore23"
            per_core = 15
            nodes = "new"
            """;

    /** A job that ends at noon UTC on 10 March 2025. */
    static Job of(int id, String account, long wallS, long cpuS, int cores, String node) {
        return new Job(
                id,
                "one",
                account,
                Instant.parse("2025-03-10T12:00:00Z"),
                wallS,
                cpuS * 1000,
                cores,
                node,
                "COMPLETED");
    }

    /** From the last day of February 2025 to the first of April. */
    static List<Job> aMonthOfAllKinds() {
        Random random = new Random(4);
        List<String> states = List.of("OUT_OF_MEMORY", "CANCELLED by 1001", "REQUEUED", "FAILED", "TIMEOUT");
        List<Job> jobs = new ArrayList<>();
        for (int id = 1; id <= 2000; id++) {
            int cores = List.of(2, 2, 8).get(random.nextInt(3));
            long wallS = 60 + random.nextInt(30_000);
            int state = random.nextInt(30);
            jobs.add(new Job(
                    id,
                    random.nextBoolean() ? "one" : "two",
                    List.of("atlas", "atlas", "cms", "lhcb", "theory").get(random.nextInt(5)),
                    Instant.parse("2025-02-28T00:00:00Z").plusSeconds(random.nextInt(33 * 86_400)),
                    wallS,
                    1 + random.nextLong(wallS * cores * 1000),
                    cores,
                    random.nextBoolean() ? "old" : "new",
                    state < states.size() ? states.get(state) : "COMPLETED"));
        }
        return jobs;
    }

    static Cli store(Cli cli, List<Job> jobs) {
        StringBuilder sacct =
                new StringBuilder("JobID|Cluster|Account|User|Start|End|AllocCPUS|TotalCPU|NodeList|State\n");
        for (Job job : jobs) {
            long endS = job.end.getEpochSecond();
            long cpuS = job.cpuMs / 1000;
            String cpu = String.format(
                    Locale.ROOT,
                    "%d-%02d:%02d:%02d.%03d",
                    cpuS / 86_400,
                    cpuS / 3600 % 24,
                    cpuS / 60 % 60,
                    cpuS % 60,
                    job.cpuMs % 1000);
            sacct.append(Stream.of(
                            job.id,
                            job.cluster,
                            job.account,
                            "marie",
                            endS - job.wallS,
                            endS,
                            job.cores,
                            cpu,
                            job.node,
                            job.state)
                    .map(Object::toString)
                    .collect(Collectors.joining("|", "", "\n")));
        }
        cli.runWithInput(sacct.toString(), "import", "-").ok();
        return cli;
    }

    Job in(String otherCluster) {
        return new Job(id, otherCluster, account, end, wallS, cpuMs, cores, node, state);
    }

    double score() {
        return node.equals("old") ? 10.5 : 15;
    }
}
