package org.gridtally.cli.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.collect.Checks.eventually;
import static org.gridtally.cli.collect.ScriptedSlurm.DAY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeTest {
    private static final String EVERY_SECOND = "schedule = '* * * * * ?'\n";
    private static final String HEADER = "Cluster|JobID|Account|Start|End|State|AllocCPUS\n";

    @TempDir
    Path folder;

    private ScriptedSlurm slurm;
    private Cli cli;

    @BeforeEach
    void start() throws IOException {
        slurm = new ScriptedSlurm(folder);
        cli = slurm.cli;
    }

    @Test
    void twoServicesCountEachJobOnceAndStopCleanlyWhileSacctRuns() throws Exception {
        cli.configure("[collect]\n" + EVERY_SECOND + "[[vo]]\nname = 'ATLAS'\naccount = 'atlas'");
        try (Serving one = new Serving(cli);
                Serving two = new Serving(cli)) {
            for (int id = 1; id <= 3; id++) {
                slurm.job(id, 60).save();
                int count = id;
                eventually(() -> assertThat(slurm.stored()).hasSize(count));
            }
            eventually(() -> assertThat(List.of(one.log(), two.log())).allMatch(log -> log.contains("3 unchanged")));
            assertThat(slurm.query("SELECT vo, SUM(jobs) FROM rollup_vo WHERE period_kind = 'year' GROUP BY vo"))
                    .containsExactly("ATLAS 3");

            slurm.write("hook", "sleep 600");
            eventually(() -> assertThat(one.children())
                    .anyMatch(child -> child.info().command().orElse("").endsWith("sleep")));
            List<ProcessHandle> children = one.children();
            one.terminate();
            eventually(() -> assertThat(children)
                    .allMatch(child -> child.info().command().isEmpty()));
            two.terminate();
        }
        cli.run("verify").ok();
    }

    @Test
    void itCarriesOnUnderTheStoredRules() throws Exception {
        cli.configure("[[vo]]\nname = 'old'\naccount = 'atlas'");
        slurm.job(1, 60).collect().ok();
        cli.configure("[[vo]]\nname = 'new'\naccount = 'atlas'");
        assertThat(slurm.job(2, 60).collect().status()).isEqualTo(2);
        try (Serving serving = new Serving(cli)) {
            eventually(() -> assertThat(
                            slurm.query("SELECT vo, SUM(jobs) FROM rollup_vo WHERE period_kind = 'year' GROUP BY vo"))
                    .containsExactly("old 2"));
            eventually(() -> assertThat(serving.log()).contains("gridtally rebuild"));
            serving.terminate();
        }
    }

    @Test
    void theSpoolReadsAFileAgainWhenItGrowsAndLeavesEveryFileAlone() throws Exception {
        Path spool = Files.createDirectory(folder.resolve("spool"));
        cli.configure(
                "[collect]\nsacct = false\n[spool]\nfolder = '" + spool + "'\nsettle_seconds = 3600\n" + EVERY_SECOND);
        String whole = HEADER + row(1, 5) + row(2, 5).replace("|4\n", "|48\n");
        arrive(spool.resolve("a.txt"), whole.substring(0, whole.length() - 2));
        arrive(spool.resolve("junk.txt"), "Dear all,\nno accounting today.\n");
        arrive(spool.resolve("b.txt.part"), HEADER + row(3, 5));
        Files.writeString(spool.resolve("still-written.txt"), HEADER + row(4, 5));
        try (Serving serving = new Serving(cli)) {
            eventually(() -> assertThat(slurm.query("SELECT file_name FROM spool_file WHERE problem IS NOT NULL"))
                    .containsExactlyInAnyOrder("a.txt", "junk.txt"));
            Cli.Result status = cli.run("status");
            assertThat(status.status()).isEqualTo(3);
            assertThat(status.out()).contains("a.txt: 1 line rejected", "junk.txt: this is not");

            arrive(spool.resolve("a.txt"), whole);
            Files.delete(spool.resolve("junk.txt"));
            eventually(() -> cli.run("status").ok());
            serving.terminate();
        }
        assertThat(slurm.query("SELECT job, cores FROM run ORDER BY job")).containsExactly("1 4", "2 48");
        assertThat(slurm.query("SELECT COUNT(*) FROM import_log WHERE source LIKE '%a.txt'"))
                .containsExactly("2");
        assertThat(spool.toFile().list()).containsExactlyInAnyOrder("a.txt", "b.txt.part", "still-written.txt");
    }

    @Test
    void aClosedPeriodsFileIsWrittenAgainWhenALateRecordChangesIt() throws Exception {
        Path reports = folder.resolve("reports");
        cli.configure("[collect]\nsacct = false\n[[report]]\nfolder = '" + reports
                + "'\nformats = ['csv', 'html', 'table', 'json']\n" + "until = 2025-03-03\n" + EVERY_SECOND);
        long march = Instant.parse("2025-03-02T12:00:00Z").getEpochSecond();
        cli.run("import", cli.file("1.txt", HEADER + rowAt(1, march) + rowAt(2, march + DAY)))
                .ok();
        try (Serving serving = new Serving(cli)) {
            eventually(() -> assertThat(serving.log()).contains("Wrote 24 report files"));
            assertThat(reports.resolve("week-2025-W10-by-vo.html")).content().contains("<html", "atlas");
            Object untouched = Files.getAttribute(reports.resolve("day-2025-03-03-by-vo.csv"), "lastModifiedTime");

            cli.run("import", cli.file("2.txt", HEADER + rowAt(3, march))).ok();
            eventually(() -> assertThat(reports.resolve("month-2025-03-by-vo.csv"))
                    .content()
                    .contains("atlas,3,"));
            eventually(() -> assertThat(reports.resolve("day-2025-03-02-by-vo.csv"))
                    .content()
                    .contains("atlas,2,"));
            // Each format is a file of its own, and a stop leaves the rest to the next start.
            String table = cli.run("report", "--from", "2025-03", "--to", "2025-03")
                    .ok()
                    .out();
            eventually(
                    () -> assertThat(reports.resolve("month-2025-03-by-vo.txt")).hasContent(table));
            serving.terminate();
            assertThat(Files.getAttribute(reports.resolve("day-2025-03-03-by-vo.csv"), "lastModifiedTime"))
                    .isEqualTo(untouched);
        }
    }

    private String row(int id, int daysAgo) {
        return rowAt(id, slurm.now - daysAgo * DAY);
    }

    private static String rowAt(int id, long endS) {
        return "site|" + id + "|atlas|" + (endS - 100) + "|" + endS + "|COMPLETED|4\n";
    }

    /** Puts a file in place that has been left alone for long enough. */
    private void arrive(Path file, String text) throws IOException {
        Path draft = Files.setLastModifiedTime(
                cli.file("draft", text), FileTime.from(Instant.now().minusSeconds(DAY)));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
