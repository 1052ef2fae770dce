package org.gridtally.cli.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.insight.Site.assertFigures;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.gridtally.cli.Cli;
import org.gridtally.cli.insight.Site.Job;
import org.gridtally.core.rules.Resolver;
import org.gridtally.core.run.Run;
import org.gridtally.core.run.State;
import org.gridtally.core.tally.Histogram;
import org.gridtally.core.time.DayRange;
import org.gridtally.store.db.Database;
import org.gridtally.store.rules.StoredRules;
import org.gridtally.store.runs.RunScan;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds together the rules that exist both in Java and in the views. */
class SameRulesTest {
    private static Cli cli;

    @BeforeAll
    static void importSite(@TempDir Path folder) {
        Random random = new Random(5);
        cli = Site.with(
                folder,
                Site.RULES,
                IntStream.range(0, 300)
                        .mapToObj(i -> new Job("" + (1000 + i), "2025-03-10T00:00")
                                .of(i % 2 == 0 ? "latlas" : "lcms", "ann")
                                .using(2 + random.nextInt(7), 1 + random.nextInt(90), random.nextInt(200))
                                .with(job -> {
                                    job.asked = 1 + random.nextInt(9);
                                    job.waitS = (long) Math.exp(random.nextDouble(15)) - 1;
                                    job.node = random.nextBoolean() ? "wn1" : "wn[1-2]";
                                    job.peakMib = random.nextInt(2000);
                                }))
                        .toList());
        cli.run("import", Cli.LAB.resolve("rich-epoch.txt")).ok();
    }

    @Test
    void eachRunHasTheSameIdIdleTimePeakAndVo() {
        List<Run> runs = new ArrayList<>();
        Resolver resolver;
        try (Database database = Database.open(cli.database())) {
            resolver = database.read(sql -> {
                new RunScan(sql).forEach(DayRange.ALL, DSL.noCondition(), runs::add);
                return StoredRules.read(sql).resolver();
            });
        }
        assertThat(runs).hasSize(341);
        assertThat(
                        Site.query(
                                cli,
                                "SELECT CONCAT_WS(' ', job_id, state, vo, COALESCE(idle_core_ms, 0), COALESCE(peak_memory_mib, 0), COALESCE(wait_s, -1)) AS line FROM staff_run_by_time"))
                .extracting(row -> row.get("line"))
                .containsExactlyInAnyOrderElementsOf(runs.stream()
                        .map(run -> run.id() + " " + run.state() + " "
                                + resolver.of(run).vo().name() + " " + run.idleCoreMs() + " "
                                + Math.max(0, Histogram.peakMib(run)) + " " + run.waitS())
                        .toList());
    }

    @Test
    void everyBinAndStateHasItsLabel() {
        for (Histogram histogram : Histogram.values()) {
            List<Map<String, Object>> labels =
                    Site.query(cli, "SELECT * FROM bin_label WHERE histogram = '" + histogram.key() + "' ORDER BY bin");
            assertThat(labels).hasSize(histogram.bins());
            for (int bin = 0; bin < histogram.bins(); bin++) {
                boolean closedWait = histogram == Histogram.WAIT && bin + 1 < histogram.bins();
                assertFigures(
                        labels.get(bin),
                        "bin",
                        histogram.lowerBound(bin),
                        "last_value_s",
                        closedWait ? histogram.lowerBound(bin + 1) - 1 : null);
                if (histogram == Histogram.OUTCOME) {
                    assertThat(labels.get(bin))
                            .containsEntry("label", State.ofCode(bin).name());
                    assertThat(labels.get(bin).get("category").equals("failed"))
                            .isEqualTo(State.ofCode(bin).failed());
                }
            }
        }
    }

    @Test
    void percentilesAgreeAndLieNearTheTrueOnes() {
        for (String vo : List.of("atlas", "cms")) {
            Map<String, Object> panel = Site.row(Site.documented(cli, "p50_wait_s"), "vo", vo);
            assertFigures(
                    cli.rows("waits", "--vo", vo, "--to", "2025").get(0),
                    "p50_wait_s",
                    panel.get("p50_wait_s"),
                    "p90_wait_s",
                    panel.get("p90_wait_s"),
                    "mean_wait_s",
                    panel.get("mean_wait_s"));
            double median = ((Number) Site.query(
                                    cli,
                                    "SELECT wait_s FROM staff_run WHERE cluster = 't1' AND vo = '" + vo
                                            + "' ORDER BY wait_s")
                            .get(74)
                            .get("wait_s"))
                    .doubleValue();
            assertThat(((Number) panel.get("p50_wait_s")).doubleValue()).isBetween(median / 1.5, median * 1.5);
        }
    }
}
