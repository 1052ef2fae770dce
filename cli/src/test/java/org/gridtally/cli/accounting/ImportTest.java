package org.gridtally.cli.accounting;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gridtally.cli.Cli;
import org.gridtally.cli.accounting.Jobs.Job;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    private Cli cli;

    @BeforeEach
    void start(@TempDir Path folder) {
        cli = new Cli(folder);
    }

    private Cli.Result load(List<Job> jobs, String... options) {
        return cli.runWithInput(
                Jobs.text(jobs),
                Stream.concat(Stream.of("import", "-"), Stream.of(options)).toArray());
    }

    @Test
    void realSlurmOutputGivesSlurmdbdsOwnTotals() throws IOException {
        assertThat(cli.run("import", Cli.LAB.resolve("rich.txt"), "--timezone", "UTC")
                        .ok()
                        .err())
                .contains("41 new, 0 corrected, 0 unchanged, 7 not finished, 5 never started, 0 rejected", "UTC");
        List<Map<String, Object>> rows = cli.rows("report", "--by", "account");
        List<String> expected = Files.readAllLines(Cli.LAB.resolve("expected.csv"));
        assertThat(rows).hasSize(expected.size() - 1);
        for (int i = 0; i < rows.size(); i++) {
            String[] cells = expected.get(i + 1).split(",");
            int jobs = Integer.parseInt(cells[1]);
            assertThat(rows.get(i))
                    .containsEntry("account", cells[0])
                    .containsEntry("jobs", jobs)
                    .containsEntry("wall_hours", Jobs.hours(Long.parseLong(cells[3])))
                    .containsEntry("core_hours", Jobs.hours(Long.parseLong(cells[4])));
            // A millisecond a run, and the 1.8 ms that six decimals of an hour round away.
            assertThat(((BigDecimal) rows.get(i).get("cpu_hours")).doubleValue() * 3600)
                    .isCloseTo(Double.parseDouble(cells[2]), within(0.001 * jobs + 0.0018));
        }
        assertThat(cli.run("import", Cli.LAB.resolve("rich.txt"), "--timezone", "UTC")
                        .ok()
                        .err())
                .contains("0 new, 0 corrected, 41 unchanged");
    }

    @Test
    void overlappingShuffledAndIncompleteFilesGiveTheTotalsOfOneWholeFile() {
        List<Job> jobs = Jobs.random(1, 40_000);
        Random random = new Random(1);
        List<Job> records = new ArrayList<>(jobs);
        jobs.stream()
                .filter(job -> random.nextInt(3) == 0)
                .forEach(job -> records.add(job.withCpuS(random.nextLong(job.cpuS() + 1))));
        Collections.shuffle(records, random);
        load(records.subList(0, 40_000)).ok();
        load(records.subList(35_000, records.size())).ok();
        Jobs.assertStored(cli, jobs);
    }

    @Test
    void aBadLineIsNamedAndTheRestIsStored() {
        List<Job> jobs = Jobs.random(2, 3);
        Path file = cli.file(
                "dump.txt",
                Jobs.text(jobs)
                        + jobs.get(0)
                                .line()
                                .replace("100_0", "9")
                                .replace("|" + jobs.get(0).endS() + "|", "|soon|"));
        Cli.Result result = cli.run("import", file);
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("dump.txt:5:", "soon", "3 new", "1 rejected");
        Jobs.assertStored(cli, jobs);
    }

    @Test
    void aWrongZoneIsRefusedAndWhatCameBeforeTheOverlapIsTakenOutAgain() {
        List<Job> jobs = Jobs.random(3, 150_000);
        load(jobs.subList(149_000, 150_000)).ok();
        Cli.Result result = load(jobs.stream().map(job -> job.shifted(3 * 3600)).toList());
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("would count twice", "3 h later", "--timezone");
        Jobs.assertStored(cli, jobs.subList(149_000, 150_000));
    }

    @Test
    void aWrongClusterIsRefusedUnlessTheJobsAreDeclaredDistinct() {
        List<Job> jobs = Jobs.random(4, 20);
        load(jobs).ok();
        String nameless = Jobs.text(jobs).replace("Cluster|", "").replace("tier1|", "");
        assertThat(cli.runWithInput(nameless, "import", "-").ok().err()).contains("20 unchanged");
        Cli.Result result = cli.runWithInput(nameless, "import", "-", "--cluster", "teir1");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("--cluster tier1");
        Jobs.assertStored(cli, jobs);

        cli.runWithInput(nameless, "import", "-", "--cluster", "copy", "--distinct")
                .ok();
        Cli.Result ambiguous = cli.runWithInput(nameless, "import", "-");
        assertThat(ambiguous.status()).isEqualTo(2);
        assertThat(ambiguous.err()).contains("--cluster", "copy, tier1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void arrayTasksUnderRawIdsAreNotCountedBesideTheirProperIds(boolean rawFirst) {
        List<Job> tasks = Jobs.random(5, 3);
        List<String> files = new ArrayList<>(List.of(
                Jobs.text(tasks), Jobs.text(tasks).replace("JobID", "JobIDRaw").replace("100_", "20")));
        Collections.rotate(files, rawFirst ? 1 : 0);
        cli.runWithInput(files.get(0), "import", "-").ok();
        assertThat(cli.runWithInput(files.get(1), "import", "-").err()).contains("would count twice", "JobID column");
        Jobs.assertStored(cli, tasks);
    }

    @Test
    void namesThatDifferInCaseAccentsOrEscapesStayApart() {
        List<String> accounts = List.of("CMS", "\\N", "a\tb", "a\\tb", "cms", "cmś", "o'hare\"", "ядро😀");
        List<Job> jobs = IntStream.range(0, accounts.size())
                .mapToObj(i -> new Job("tier1", "" + (i + 1), accounts.get(i), "u", Jobs.FIRST_S, 60, 30, 1, "wn1"))
                .toList();
        load(jobs).ok();
        assertThat(cli.rows("report")).extracting("vo").isEqualTo(accounts);
        assertThat(cli.rows("report", "--account", "cms")).extracting("jobs").containsExactly(1);
        assertThat(load(jobs).ok().err()).contains("8 unchanged");
    }

    @Test
    void aDryRunShowsTheChangeAndStoresNothing() {
        Job job = new Job("tier1", "1", "lcms", "u", Jobs.FIRST_S, 7200, 3600, 8, "wn1");
        assertThat(load(List.of(job), "--dry-run").ok().out()).containsPattern("2024-11 +lcms +1 +1.00 +2.00 +16.00");
        Jobs.assertStored(cli, List.of());
        assertThat(cli.run("status").ok().out()).contains("No imports");
    }

    @Test
    void anUnreachableDatabaseGetsOneMessageWithoutItsPassword() {
        Cli.Result result = cli.run(
                "report",
                "--db",
                "jdbc:mariadb://localhost/x?localSocket=" + cli.file("not-a-socket", "") + "&user=u&password=hunter2");
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err())
                .contains("jdbc:mariadb://localhost/x", "MariaDB is running")
                .doesNotContain("hunter2", "\tat ");
    }
}
