package org.gridtally.cli.insight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.insight.Site.assertFigures;
import static org.gridtally.cli.insight.Site.row;
import static org.gridtally.cli.insight.Site.seconds;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.gridtally.cli.Cli;
import org.gridtally.cli.insight.Site.Job;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodesTest {
    private static Cli cli;

    @BeforeAll
    static void importSite(@TempDir Path folder) {
        // Every tenth run fails, and on wn3 nine in ten.
        List<Job> jobs = IntStream.range(0, 90)
                .mapToObj(i -> new Job("" + (i + 1), "2025-03-%02dT00:00".formatted(1 + i / 3)).with(job -> {
                    job.node = "wn" + (1 + i % 3);
                    job.state = (i / 3 % 10 == 0) != (i % 3 == 2) ? "FAILED" : "COMPLETED";
                }))
                .toList();
        cli = Site.with(folder, "[[capacity]]\ncores = 100", jobs);
        cli.sql(
                "INSERT INTO cluster_capacity VALUES ('t1', %d, %d, 3, 30, NULL, NULL), ('t1', %2$d, NULL, 4, 40, NULL, NULL)"
                        .formatted(seconds("2025-03-11T00:00"), seconds("2025-03-21T12:00")));
        cli.sql(
                "INSERT INTO collector_state (cluster, gap_free_from_s, cursor_s, stale_at_s, last_attempt_s, events_cursor_s) VALUES ('t1', 0, %d, %1$d, %1$d, %1$d)"
                        .formatted(seconds("2025-03-31T00:00")));
        event("wn1", "2025-03-12T18:00", "2025-03-13T00:00", "drain");
        event("wn1", "2025-03-13T00:00", "2025-03-13T18:00", "down");
        event("wn1", "2025-03-15T00:00", "2025-03-17T00:00", "off");
        event("wn2", "2025-03-29T12:00", null, "down");
    }

    private static void event(String node, String start, String end, String kind) {
        cli.sql(
                "INSERT INTO node_event (cluster, node, start_s, end_s, state, kind, reason) VALUES ('t1', '%s', %d, %s, 'X', '%s', '')"
                        .formatted(node, seconds(start), end == null ? null : seconds(end), kind));
    }

    @Test
    void eventsThatTouchAreOneOutageAndPoweringOffIsNone() {
        List<Map<String, Object>> nodes = cli.rows("nodes");
        assertFigures(
                row(nodes, "node", "wn1"),
                "outages",
                1,
                "down_hours",
                24,
                "availability",
                0.95,
                "mtbf_hours",
                456,
                "mttr_hours",
                24);
        // An open outage lasts as far as events were read.
        assertFigures(row(nodes, "node", "wn2"), "down_hours", 36);
        double nodeHours = 3 * 252 + 4 * 228;
        Object[] expected = {"availability", 1 - 60 / nodeHours, "mtbf_hours", (nodeHours - 60) / 2, "mttr_hours", 30};
        assertFigures(cli.rows("nodes", "--by", "cluster").get(0), expected);
        assertFigures(Site.documented(cli, "AS availability").get(0), expected);
    }

    @Test
    void aRangeCutsAnOutageAtItsEdge() {
        assertFigures(
                row(cli.rows("nodes", "--from", "2025-03-30"), "node", "wn2"),
                "down_hours",
                24,
                "availability",
                0,
                "outages",
                0,
                "mttr_hours",
                null);
    }

    @Test
    void onlyTheNodeThatEatsJobsIsSuspect() {
        List<Map<String, Object>> nodes = cli.rows("nodes");
        assertThat(nodes).extracting(row -> row.get("suspect_months")).containsExactly(1, 0, 0);
        assertThat(nodes.get(0)).containsEntry("node", "wn3");
        assertFigures(nodes.get(0), "failure_rate", 0.9, "expected_failure_rate", 0.1, "availability", 1);
    }

    @Test
    void capacityIsSlurmsWhereItWasReadAndElseTheConfigurations() {
        List<Map<String, Object>> days = cli.rows("load", "--period", "day");
        assertFigures(row(days, "period", "2025-03-10"), "capacity_cores", 100);
        assertFigures(row(days, "period", "2025-03-11"), "capacity_cores", 30);
        assertFigures(row(days, "period", "2025-03-21"), "capacity_cores", 35);
    }

    @Test
    void aCollectorThatIsBehindNeedsChecking() {
        Map<String, Object> freshness = row(cli.rows("trust"), "check", "freshness");
        assertThat(freshness).containsEntry("status", "check");
        assertThat(freshness.get("detail").toString()).contains("2025-03-31 00:00 UTC", "behind");
        assertThat(Site.documented(cli, "FROM public_freshness")
                        .get(0)
                        .get("as_of")
                        .toString())
                .startsWith("2025-03-31 00:00:00");
    }
}
