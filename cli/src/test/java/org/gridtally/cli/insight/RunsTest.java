package org.gridtally.cli.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.insight.Site.assertFigures;
import static org.gridtally.cli.insight.Site.row;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.gridtally.cli.Cli;
import org.gridtally.cli.Exit;
import org.gridtally.cli.insight.Site.Job;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunsTest {
    private static final String RULES = """
            [[vo]]
            name = "old"
            account = "lcms"
            until = 2025-03-10
            [[vo]]
            name = "new"
            account = "lcms"
            """;

    private static Cli cli;

    @BeforeAll
    static void importSite(@TempDir Path folder) {
        cli = Site.with(
                folder,
                RULES,
                List.of(
                        new Job("1", "2025-01-01T00:00").using(8, 2, 4).with(job -> job.name = "<script>50%_x"),
                        new Job("2", "2025-03-02T00:00").with(job -> job.state = "OUT_OF_MEMORY"),
                        new Job("3", "2025-03-03T00:00").using(1, 4, 4).with(job -> job.state = "TIMEOUT"),
                        new Job("4", "2025-03-04T00:00").using(1, 1, 0.3).with(job -> job.name = "<script>50 of x"),
                        new Job("5", "2025-03-05T00:00").with(job -> job.memoryMib = 16_384),
                        new Job("6", "2025-03-06T00:00").using(2, 1, 2).with(job -> job.node = "wn[7-8]"),
                        new Job("7", "2025-03-07T00:00").using(1, 1, 0),
                        new Job("8", "2025-03-08T00:00").using(2, 1, 1).with(job -> job.asked = 1),
                        new Job("9", "2025-03-09T00:00").using(1, 1, 4),
                        task("10_1", "2025-03-10T00:00", "COMPLETED"),
                        task("10_2", "2025-03-10T00:00", "REQUEUED"),
                        task("10_2", "2025-03-10T02:00", "NODE_FAIL"),
                        task("10_2", "2025-03-11T00:00", "COMPLETED").with(job -> job.partition = "other"),
                        task("10_3", "2025-03-11T01:00", "FAILED"),
                        task("10_4", "2025-03-11T02:00", "CANCELLED")));
    }

    private static Job task(String id, String start, String state) {
        return new Job(id, start)
                .of("lcms", "cat")
                .with(job -> job.state = state)
                .with(job -> job.name = "reco");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1    | Ask for 2 cores, not 8: it kept 2.0 busy on average.
            2    | Ask for more memory: it ran out of its 1024 MiB.
            3    | it reached its limit of 240 min.
            4    | its core was busy 30% of the time.
            5    | Ask for about 2 GiB of memory, not 16.0: its peak was 1.0.
            6    | Nothing to change.
            7    | Its CPU time was not measured
            8    | Nothing to change.
            9    | Ask for 4 cores, or run fewer threads
            10   | 10_3: Look in its output for why it failed with exit code 2.
            10_2 | 3 runs of user cat
            """)
    void aJobIsToldWhatToChange(String id, String advice) {
        assertThat(cli.run("job", id).ok().out()).contains(advice);
    }

    @Test
    void aJobThatTimedOutOnIdleCoresIsToldOfBoth(@TempDir Path folder) {
        Cli site = Site.with(
                folder,
                "",
                List.of(new Job("1", "2025-03-03T00:00").using(8, 4, 4).with(job -> job.state = "TIMEOUT")));

        assertThat(site.run("job", "1").ok().out())
                .contains("Ask for 1 core, not 8, and for more time: it kept 1.0 busy");
    }

    @Test
    void anUnknownJobIsAFailure() {
        assertThat(cli.run("job", "10_9").err()).contains("No run of job 10_9");
        assertThat(cli.run("job", "1", "--cluster", "t2").status()).isEqualTo(Exit.FAILED);
    }

    @Test
    void namesStayTextInHtml() {
        assertThat(cli.run("job", "1", "--format", "html").ok().out())
                .contains("&lt;script&gt;", "Ask for 2 cores")
                .doesNotContain("<script>");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --limit 3                                | 10_4 10_3 10_2
            --user ann --to 2025-03-03               | 3 2 1
            --sort waste --limit 2                   | 1 4
            --sort efficiency --limit 3              | 1 4 8
            --sort memory --limit 1                  | 5
            --state timeout,out_of_memory            | 3 2
            --name *50%_?                            | 1
            --node wn8                               | 6
            --max-efficiency 30 --min-core-hours 2   | 1
            --vo old                                 | 10_2 10_2 10_1
            --vo new --partition grid --sort usage   | 10_4 10_3
            """)
    void jobsFindsAndSortsRuns(String options, String ids) {
        assertThat(cli.rows((Object[]) ("jobs " + options).split(" ")))
                .extracting(row -> row.get("job_id"))
                .containsExactly((Object[]) ids.split(" "));
    }

    @Test
    void aTaskCountsOnceHoweverOftenItRan() {
        Object[] expected = {
            "tasks", 4, "done", 2, "failed", 1, "cancelled", 1, "requeued", 1, "requeues", 2, "runs", 6, "core_hours", 6
        };
        assertFigures(row(cli.rows("arrays", "10"), "array", "10"), expected);
        assertFigures(row(cli.rows("arrays", "--from", "2025-03-11"), "array", "10"), expected);
        assertFigures(row(cli.rows("campaigns", "rec*"), "name", "reco"), expected);
        assertThat(cli.rows("campaigns").get(0)).containsEntry("name", "<script>50%_x");
    }

    @Test
    void aLargeSitesSearchKeepsToItsLastDaysAndSaysSo(@TempDir Path folder) {
        Cli large = Site.with(
                folder,
                "",
                IntStream.range(0, 40)
                        .mapToObj(i ->
                                new Job("" + (i + 1), LocalDate.of(2025, 3, 1).plusDays(i) + "T00:00"))
                        .toList());
        large.sql("UPDATE rollup_vo SET jobs = 10000 * jobs");
        Cli.Result quick =
                large.run("jobs", "--limit", "99", "--format", "json").ok();
        assertThat(quick.json()).hasSize(31);
        assertThat(quick.err()).contains("from 2025-03-10 on", "--all");
        assertThat(large.rows("jobs", "--limit", "99", "--all")).hasSize(40);
    }
}
