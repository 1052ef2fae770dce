package org.gridtally.cli.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.insight.Site.assertFigures;
import static org.gridtally.cli.insight.Site.documented;
import static org.gridtally.cli.insight.Site.row;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gridtally.cli.Cli;
import org.gridtally.cli.Exit;
import org.gridtally.cli.insight.Site.Job;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each answer against figures worked out by hand, on the console and as a panel gets it. */
class QuestionsTest {
    private static final String SETTINGS = """
            [[pledge]]
            vo = "atlas"
            hs06 = 1
            until = "2025-03"
            [[pledge]]
            vo = "atlas"
            hs06 = 2
            year = 2025
            [[pledge]]
            vo = "cms"
            cluster = "t1"
            hs06 = 4
            from = 2025-04-16
            [[price]]
            currency = "EUR"
            per_core_hour = 0.5
            until = "2025-03"
            [[price]]
            currency = "EUR"
            from = "2025-04"
            purchase = 350400
            write_off_years = 4
            running_per_year = 87600
            cores = 10
            [[share]]
            vo = "atlas"
            percent = 60
            [[capacity]]
            cores = 10
            gpus = 2
            """;

    private static Cli cli;

    @BeforeAll
    static void importSite(@TempDir Path folder) {
        cli = Site.with(
                folder,
                Site.RULES + SETTINGS,
                List.of(
                        new Job("1", "2025-03-10T00:00")
                                .using(8, 10, 20)
                                .with(job -> job.waitS = 60)
                                .with(job -> job.energyJ = 7_200_000),
                        // Asked for one core and was given two; half of it lies in March.
                        new Job("2", "2025-03-31T12:00")
                                .using(2, 24, 18)
                                .with(job -> job.asked = 1)
                                .with(job -> job.waitS = 600),
                        new Job("3", "2025-04-02T00:00")
                                .of("atlaslocal", "bob")
                                .using(1, 12, 12)
                                .with(job -> job.state = "TIMEOUT")
                                .with(job -> job.waitS = 7200),
                        new Job("4", "2025-04-10T00:00")
                                .of("lcms", "cat")
                                .using(4, 5, 10)
                                .with(job -> job.state = "FAILED")
                                .with(job -> job.gpus = 2),
                        new Job("5", "2025-04-20T00:00")
                                .of("lcms", "cat")
                                .using(1, 36, 36)
                                .with(job -> job.memoryMib = 4096)
                                .with(job -> job.partition = "long"),
                        // No CPU time, no score and no rule, under an account that is another user's name.
                        new Job("6", "2025-05-05T00:00")
                                .of("ann", "dan")
                                .using(1, 4, 0)
                                .with(job -> job.node = "wn3")
                                .with(job -> job.partition = "Cat")));
    }

    @Test
    void wasteLeavesOutCoresThatSlurmAddedAndRunsThatWereNotMeasured() {
        List<Map<String, Object>> rows = cli.rows("waste");
        assertThat(rows).extracting(row -> row.get("vo")).containsExactly("atlas", "cms", "ann");
        assertFigures(
                rows.get(0),
                "wasted_core_hours",
                66,
                "core_hours",
                140,
                "efficiency",
                50 / 140.0,
                "share_of_waste",
                66 / 76.0);
        assertFigures(rows.get(2), "wasted_core_hours", null, "efficiency", null);
        assertFigures(
                row(cli.rows("waste", "--by", "user", "--from", "2025-04"), "user", "ann"), "wasted_core_hours", 6);
    }

    @Test
    void histogramsSortRunsByEfficiencySizeOutcomeAndMemory() {
        assertFigures(
                row(cli.rows("efficiency"), "efficiency_bin", "20-30%"),
                "jobs",
                1,
                "core_hours",
                80,
                "share_of_jobs",
                0.2);
        assertFigures(row(cli.rows("sizes"), "size", "multi-core"), "jobs", 3, "efficiency", 48 / 148.0);
        assertFigures(row(cli.rows("sizes"), "size", "single-core"), "core_hours", 52, "efficiency", 1);
        assertFigures(
                row(cli.rows("failures"), "vo", "cms"),
                "failed_core_hours",
                20,
                "timed_out_core_hours",
                0,
                "lost_share",
                20 / 56.0);
        assertFigures(row(cli.rows("failures", "--bins"), "state", "TIMEOUT"), "lost_core_hours", 12);
        assertFigures(row(cli.rows("memory"), "vo", "cms"), "asked_gib_hours", 149, "used_gib_hours", 41);
    }

    @Test
    void waitsHaveTheSamePercentilesOnTheConsoleAndInSql() {
        Map<String, Object> atlas = row(cli.rows("waits"), "vo", "atlas");
        assertFigures(atlas, "mean_wait_s", 2620, "p50_wait_s", 600, "p90_wait_s", 7200);
        assertFigures(row(documented(cli, "p50_wait_s"), "vo", "atlas"), "p50_wait_s", 600, "p90_wait_s", 7200);
        assertFigures(row(cli.rows("waits", "--by", "partition"), "partition", "long"), "jobs", 1, "p99_wait_s", 0);
    }

    @Test
    void loadSpreadsRunsOverTheirDaysAndCountsIdleOnes() {
        Map<String, Object> march =
                cli.rows("load", "--from", "2025-03", "--to", "2025-03").get(0);
        assertFigures(
                march, "busy_cores", 104 / 744.0, "capacity_cores", 10, "utilisation", 104 / 7440.0, "energy_kwh", 2);
        assertFigures(
                row(cli.rows("load", "--period", "month"), "period", "2025-04-01"),
                "core_hours",
                92,
                "gpu_hours",
                10,
                "gpu_utilisation",
                10 / 1440.0,
                "energy_kwh",
                null);
        assertFigures(
                row(cli.rows("load", "--by", "vo", "--from", "2025-04", "--to", "2025-04"), "vo", "cms"),
                "busy_cores",
                56 / 720.0);
        // March to May.
        assertFigures(documented(cli, "AS utilisation").get(0), "utilisation", 200 / (92 * 240.0));
        assertFigures(cli.rows("load", "--from", "2025", "--to", "2025").get(0), "utilisation", 200 / (92 * 240.0));
    }

    @Test
    void pledgesStartAgainInAprilAndLeaveOutLocalWork() {
        List<Map<String, Object>> atlas = cli.rows("pledges", "--vo", "atlas");
        assertThat(atlas).extracting(row -> row.get("pledge_year")).containsExactly(2024, 2025, 2025);
        assertFigures(atlas.get(0), "delivered_hs06", 800 / 744.0, "year_fulfilment", 800 / 744.0, "hs06_coverage", 1);
        assertFigures(atlas.get(1), "pledge_hs06", 2, "fulfilment", 480 / 1440.0, "year_fulfilment", 480 / 1440.0);
        assertFigures(
                cli.rows("pledges", "--vo", "atlas", "--from", "2025-05").get(0),
                "fulfilment",
                0,
                "year_fulfilment",
                480 / (1440.0 + 1488));
        assertFigures(
                row(documented(cli, "WHERE latest"), "vo", "atlas"),
                "SUM(year_delivered_hs06_hours) / SUM(year_pledged_hs06_hours)",
                480 / (1440.0 + 1488));
    }

    @Test
    void aPledgeThatStartsWithinAMonthCountsOnlyItsDays() {
        assertFigures(
                cli.rows("pledges", "--vo", "cms").get(0), "hours", 360, "core_hs06_hours", 360, "fulfilment", 0.25);
    }

    @Test
    void theDominantShareIsTheLargestAndIsOfAllVos() {
        assertFigures(
                cli.rows("shares", "--vo", "atlas").get(0),
                "core_share",
                0.7,
                "memory_share",
                46 / 199.0,
                "gpu_share",
                0,
                "dominant_share",
                0.7,
                "target",
                0.6,
                "above_target",
                0.1);
        assertFigures(row(cli.rows("shares"), "vo", "cms"), "dominant_share", 1, "target", null);
        assertFigures(row(documented(cli, "AS dominant"), "vo", "atlas"), "dominant", 0.7, "memory", 46 / 199.0);
    }

    @Test
    void costFollowsEachMonthsPrice() {
        // From April: (350400 / 4 + 87600) / (10 * 8760) = 2.
        assertFigures(row(cli.rows("cost"), "vo", "atlas"), "cost", 80 * 0.5 + 60 * 2, "wasted_cost", 60 * 0.5 + 6 * 2);
        assertFigures(
                row(documented(cli, "FROM public_cost"), "vo", "atlas"), "SUM(cost)", 160, "SUM(wasted_cost)", 42);
        assertFigures(
                row(cli.rows("cost", "--by", "user", "--from", "2025-03-11", "--to", "2025-05-20"), "user", "ann"),
                "cost",
                96);
        assertFigures(row(cli.rows("cost", "--by", "user"), "user", "dan"), "cost", 8, "wasted_cost", null);
    }

    @Test
    void trustNamesWhatIsMissing() {
        List<Map<String, Object>> checks = cli.rows("trust");
        // 10 March to 5 May are 57 days, and jobs ran on 8.
        assertFigures(row(checks, "check", "gaps"), "value", 49);
        assertThat(row(checks, "check", "gaps").get("detail").toString()).contains("2025-03-11 to 2025-03-30");
        assertFigures(row(checks, "check", "unmeasured_cpu"), "value", 0.02);
        assertThat(row(checks, "check", "unscored_nodes").get("detail").toString())
                .contains("for wn3.");
        assertThat(row(checks, "check", "unmatched_accounts").get("detail").toString())
                .contains("1 run of ann.");
        assertThat(row(checks, "check", "rejected_lines")).containsEntry("status", "ok");
    }

    @Test
    void noPublicViewHoldsAUserOrJobName() {
        List<Map<String, Object>> views = Site.query(
                cli,
                "SELECT table_name AS name FROM information_schema.views WHERE table_schema = DATABASE() AND table_name LIKE 'public%'");
        assertThat(views).hasSizeGreaterThan(10);
        for (Map<String, Object> view : views) {
            assertThat(Site.query(cli, "SELECT * FROM " + view.get("name")).stream()
                            .flatMap(row -> row.values().stream()))
                    .as("%s", view)
                    .doesNotContain("ann", "bob", "cat", "Cat", "dan", "job");
        }
        assertFigures(row(documented(cli, "FROM public_unmatched"), "account", "personal"), "SUM(jobs)", 1);
    }

    @Test
    void everyDocumentedQueryRuns() {
        assertThat(Site.documentedQueries()).hasSizeGreaterThan(25).allSatisfy(sql -> Site.query(cli, sql));
    }

    @ParameterizedTest
    @CsvSource({
        "memory --user ann, not by user",
        "waits --period day, kept by the month",
        "nodes --vo cms, not by vo",
        "jobs --limit 0, from 1 to"
    })
    void whatIsNotKeptIsRefusedRatherThanIgnored(String command, String message) {
        Cli.Result result = cli.run((Object[]) command.split(" "));
        assertThat(result.status()).isEqualTo(Exit.USAGE);
        assertThat(result.err()).contains(message);
    }
}
