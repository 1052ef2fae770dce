package org.gridtally.cli.egi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.gridtally.cli.Cli;
import org.gridtally.cli.TestingContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
    @TempDir
    Path folder;

    private Cli cli;
    private Path out;

    @BeforeEach
    void configure() {
        cli = new Cli(folder).configure(Job.SITE);
        out = folder.resolve("out");
    }

    private Cli.Result export(Object... more) {
        return cli.run(Stream.concat(Stream.of("export", "apel", "--month", "2025-03", "--out", out), Stream.of(more))
                .toArray());
    }

    static List<Path> files(Path top) throws IOException {
        try (Stream<Path> all = Files.walk(top)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private List<String> names() throws IOException {
        return files(out).stream()
                .map(file -> file.getFileName().toString().replace("TEST-T2_2025-03_", ""))
                .toList();
    }

    private String message(String kind) throws IOException {
        return Files.readString(out.resolve("TEST-T2_2025-03_" + kind + "_00001.txt"));
    }

    @Test
    void sumsTheGridWorkOfAllClustersOfTheSite() throws IOException {
        Job job = Job.of(1, "atlas", 3600, 25_920, 8, "new");
        Job.store(
                cli,
                List.of(
                        job,
                        Job.of(2, "atlas", 100, 0, 8, "new").in("two"),
                        Job.of(3, "theory", 7200, 1, 2, "other"),
                        Job.of(4, "cms", 9, 9, 1, "new").in("three")));

        assertThat(export().ok().err())
                .contains(
                        "exported 2 runs",
                        "Local work left out: 1 run, 4.000 core hours",
                        "wall time alone: 1 run",
                        "cluster three");

        assertThat(names()).containsExactly("summaries_00001.txt", "sync_00001.txt");
        assertThat(message("summaries")).isEqualTo("""
                APEL-normalised-summary-message: v0.4
                Site: TEST-T2
                SubmitHost: TEST-T2
                Year: 2025
                Month: 3
                VO: atlas
                Infrastructure: grid
                Processors: 8
                NodeCount: 1
                EarliestEndTime: 1741608000
                LatestEndTime: 1741608000
                WallDuration: 3700
                CpuDuration: 25920
                NormalisedWallDuration: {HEPscore23: 55500}
                NormalisedCpuDuration: {HEPscore23: 388800}
                NumberOfJobs: 2
                %%
                """);
        assertThat(message("sync")).startsWith("APEL-sync-message: v0.1\n").contains("NumberOfJobs: 2\n");
    }

    @Test
    void version3HasOneRecordForBothBenchmarks() throws IOException {
        Job.store(cli, List.of(Job.of(1, "cms", 101, 100, 1, "old"), Job.of(2, "cms", 10, 10, 1, "new")));

        export("--records", "summaries-v0.3").ok();

        // 101 s × 10.5 rounds up to 1061.
        assertThat(message("summaries-v0.3"))
                .startsWith("APEL-summary-job-message: v0.3\n")
                .containsOnlyOnce("%%")
                .contains("NormalisedWallDuration: 1211\n", "NumberOfJobs: 2\n");
    }

    @Test
    void jobRecordsAreAnonymousAndKeepNamesakesApart() throws IOException {
        Job job = Job.of(7, "cms", 100, 90, 1, "old");
        Job.store(cli, List.of(job));
        cli.runWithInput(
                        "JobID|Cluster|Account|Start|End|AllocCPUS|TotalCPU|NodeList\n7|two|cms|1741600000|1741608000|4|00:10:00|new\n",
                        "import",
                        "-")
                .ok();

        export("--records", "jobs").ok();

        assertThat(names()).containsExactly("jobs_00001.txt", "sync_00001.txt");
        assertThat(message("jobs"))
                .contains(
                        "LocalJobId: 7\n",
                        "LocalJobId: 7#2\n",
                        "ServiceLevel: {HEPSPEC: 10.500}\n",
                        "CpuDuration: 90\n")
                .doesNotContain("marie");
        export("--records", "jobs", "--user-names").ok();
        assertThat(message("jobs")).contains("LocalUserId: marie\n");
    }

    @Test
    void aRecordWhoseKeyHasGoneIsSetToZero() throws IOException {
        Job.store(cli, List.of(Job.of(1, "cms", 3600, 1800, 1, "old")));
        export().ok();
        String first = message("summaries");
        cli.configure(Job.SITE.replace("name = \"one\"", "name = \"one\"\nsubmit_host = \"ce.example.org:443/grid\""));

        // The second time, the withdrawals must still be there: they may not have been sent yet.
        export().ok();
        export().ok();

        assertThat(message("summaries")).contains("SubmitHost: ce.example.org:443/grid\n");
        assertThat(message("withdrawn-summaries"))
                .contains(
                        "SubmitHost: TEST-T2\n",
                        "\nWallDuration: 0\n",
                        "NormalisedCpuDuration: {HEPSPEC: 0}\n",
                        "NumberOfJobs: 0\n");
        assertThat(message("withdrawn-sync")).contains("SubmitHost: TEST-T2\n", "NumberOfJobs: 0\n");
        assertThat(cli.run("crosscheck", cli.file("sent-before.txt", first), out)
                        .ok()
                        .err())
                .contains("No difference");

        cli.configure(Job.SITE);
        export().ok();
        assertThat(message("summaries")).isEqualTo(first);
        assertThat(message("withdrawn-summaries")).contains("ce.example.org").containsOnlyOnce("%%");
    }

    @Test
    void largeExportsAreSplitAndLeaveNothingStale() throws IOException {
        Job.store(cli, Job.aMonthOfAllKinds());
        export("--records", "jobs").ok();
        assertThat(names()).containsExactly("jobs_00001.txt", "jobs_00002.txt", "sync_00001.txt");
        assertThat(message("jobs").split("%%\n")).hasSize(1000);
        Files.writeString(out.resolve("TEST-T2_2025-02_sync_00001.txt"), "another month");

        assertThat(export().ok().err()).contains("APEL would count both");

        assertThat(names()).containsExactly("TEST-T2_2025-02_sync_00001.txt", "summaries_00001.txt", "sync_00001.txt");
    }

    @Test
    void whatWouldMisleadEgiStopsTheExport() throws IOException {
        Job.store(cli, List.of(Job.of(1, "cms", 100, 0, 1, "old"), Job.of(2, "cms", 99, 50, 1, "old")));
        assertFails(export(), "CPU time was not measured", "TotalCPU");
        export("--allow-unmeasured-cpu").ok();
        String earlier = message("summaries");

        Job.store(cli, List.of(Job.of(3, "cms", 500, 50, 1, "new,wn9")));

        assertFails(
                export("--records", "jobs"), "no benchmark score ran 1 run, 0.139 core hours: wn9.", "[[benchmark]]");
        assertThat(names()).hasSize(2);
        assertThat(message("summaries")).isEqualTo(earlier);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a%%b", "théorie", "None"})
    void aNameThatApelCannotTakeStopsTheExport(String account) throws IOException {
        Job.store(cli, List.of(Job.of(1, account, 100, 50, 1, "old")));

        assertFails(export("--include-local"), account, "cannot be sent to APEL");
        assertThat(names()).isEmpty();
    }

    @Test
    void anEmptyDatabaseWithdrawsNothing() throws IOException {
        Job.store(cli, List.of(Job.of(1, "cms", 100, 50, 1, "old")));
        export().ok();
        cli = new Cli(folder).configure(Job.SITE);

        assertFails(export(), "no stored run");
        assertThat(message("sync")).contains("NumberOfJobs: 1\n");
    }

    @Test
    void ssmsQueueIsWrittenOnlyOnRequest() throws IOException {
        Path queue = Files.createDirectory(folder.resolve("queue"));
        Path plain = Files.createDirectory(folder.resolve("plain"));
        Job.store(cli, List.of(Job.of(1, "cms", 100, 50, 1, "old")));
        cli.configure(Job.SITE + "[egi]\nout = \"" + out + "\"\nssm_queue = \"" + queue + "\"\n");

        export("--records", "jobs").ok();
        assertThat(files(queue)).isEmpty();
        export("--records", "jobs", "--ssm-queue", queue).ok();
        export("--records", "jobs", "--ssm-queue", plain, "--ssm-path-type", "directory")
                .ok();

        assertThat(files(queue))
                .hasSize(2)
                .allMatch(file -> queue.relativize(file).toString().matches("[0-9a-f]{8}/[0-9a-f]{14}"));
        assertThat(files(queue).get(0)).hasContent(message("jobs"));
        assertThat(plain.toFile().list()).hasSize(2);
        assertFails(export(), "handed to SSM as job records");
        assertThat(export("--ssm-queue", out).status()).isEqualTo(2);
    }

    @Test
    void serveExportsAfterTheGracePeriodAndAgainOnlyOnAChange() throws IOException {
        Path queue = Files.createDirectory(folder.resolve("queue"));
        Job.store(cli, List.of(Job.of(1, "cms", 100, 50, 1, "old")));
        cli.configure(Job.SITE + "[egi]\nout = \"" + out + "\"\nssm_queue = \"" + queue + "\"\ngrace_days = 2\n");

        serveAt("2025-04-02T23:59:59Z");
        assertThat(files(queue)).isEmpty();
        serveAt("2025-04-03T00:00:00Z");
        serveAt("2025-04-04T00:00:00Z");
        assertThat(files(queue)).hasSize(2);

        Job.store(cli, List.of(Job.of(2, "cms", 200, 50, 1, "old")));
        serveAt("2025-04-05T00:00:00Z");
        assertThat(files(queue)).hasSize(4);
        assertThat(message("sync")).contains("NumberOfJobs: 2\n");
    }

    @Test
    void thePortalsViewHasItsNames() {
        Job.store(cli, List.of(Job.of(1, "atlas", 3600, 25_920, 8, "new"), Job.of(2, "theory", 100, 50, 1, "old")));

        assertThat(cli.run("report", "--portal").ok().out()).isEqualTo("""
                time,vo,number_of_jobs,raw_cpu_time,raw_wc_time,raw_cpu_work,raw_wc_work,raw_cpu_eff,cpu_work_days,wc_work_days
                2025-03,atlas,1,7.200000,8.000000,108.000000,120.000000,0.900000,4.500000,5.000000
                """);
        assertThat(cli.run("report", "--portal-classic").ok().out())
                .contains("njobs,sumcpu,elap_processors,sumelap,normcpu,normelap_processors,normelap,cpueff")
                .contains(",1.000000,108.000000,120.000000,15.000000,90.000000,");
        assertThat(cli.run("report", "--portal", "--by", "user").status()).isEqualTo(2);
    }

    private void serveAt(String time) {
        TestingContext.with(
                cli,
                context -> MonthlyExport.tasks(context, Clock.fixed(Instant.parse(time), ZoneOffset.UTC))
                        .forEach(task -> task.work().run()));
    }

    private static void assertFails(Cli.Result result, String... words) {
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.err()).contains(words);
    }
}
