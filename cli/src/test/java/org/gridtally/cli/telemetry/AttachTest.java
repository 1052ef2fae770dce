package org.gridtally.cli.telemetry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.telemetry.Site.T0;
import static org.gridtally.cli.telemetry.Site.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttachTest {
    /** Synthetic: written from PerfMonMTSvc's source, not by it. Finalize has the epoch that workers sometimes write. */
    private static final String PERFMONMT = """
            {"summary": {"nEvents": 200,
              "snapshotLevel": {
                "Execute": {"dCPU": 360000, "dWall": 98000, "cpuUtil": 3.7, "dVmem": 4096, "dRss": 2048, "dPss": 1024, "dSwap": 0},
                "Finalize": {"dCPU": 500, "dWall": 1746576000000, "cpuUtil": null, "dVmem": -1024},
                "FirstEvent": {"dCPU": 2000, "dWall": 2000},
                "Initialize": {"dCPU": 9000, "dWall": 10000}},
              "peaks": {"pssPeak": 3000000}, "leakEstimates": {"pssLeak": 2048, "vmemLeak": 0, "nPoints": 2}},
             "eventLevel": {
               "105": {"cpuTime": 190000, "wallTime": 60000, "pss": 2800000},
               "19": {"cpuTime": 30000, "wallTime": 20000, "pss": 2600000},
               "195": {"cpuTime": 350000, "wallTime": 100000, "pss": 3000000}},
             "componentLevel": {
               "Execute": {"Calo": {"count": 199, "cpuTime": 50000, "wallTime": 51000}, "<b>Tracking": {"count": 199, "cpuTime": 300000, "malloc": 2048}},
               "Initialize": {"Geometry": {"count": 1, "cpuTime": 8000, "vmem": 512000}}}}
            """;

    private static final String PRMON = "Time\twtime\tutime\tstime\tpss\trchar\n";

    private Site site;

    @BeforeEach
    void open(@TempDir Path folder) {
        site = new Site(folder);
        site.account(
                job("7", 0, 200, "wn1").replace("COMPLETED", "REQUEUED"),
                job("7", 1000, 1150, "wn2"),
                job("8_1", 0, 100, "wn1"));
    }

    @Test
    void readsPerfMonMtFromItsArchive() throws IOException {
        Cli.Result result =
                site.cli.run("telemetry", "attach", 7, archive("../escape.json", PERFMONMT.getBytes(UTF_8)));

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("Finalize.dWall is '1746576000000'", "4 phases, 3 components", "Run 2 of 2");
        assertThat(
                        site.stored(
                                "SELECT phase, cpu_s, wall_s, vmem_bytes FROM staff_telemetry_component WHERE component = '' ORDER BY row_no"))
                .containsExactly(
                        "Initialize 9 10 null",
                        "FirstEvent 2 2 null",
                        "Execute 360 98 4194304",
                        "Finalize 0.5 null -1048576");
        assertThat(site.stored("SELECT mean FROM staff_telemetry_summary WHERE metric = 'events_per_second'"))
                .containsExactly("2");
        assertThat(
                        site.stored(
                                "SELECT time_s - start_s, mean FROM staff_telemetry_series WHERE metric = 'event_rate' ORDER BY 1"))
                .containsExactly("60 2.15", "100 2.25");
        assertThat(site.shown(7))
                .containsSubsequence("Tracking", "Calo", "Geometry")
                .contains("by 2 MiB an event over 200 events");
        assertThat(site.cli.run("job", 7, "--format", "html").ok().out())
                .contains("Tracking")
                .doesNotContain("<b>Tracking");

        site.cli.run("telemetry", "attach", 7, site.cli.file("unpacked.json", PERFMONMT));
        assertThat(site.stored("SELECT COUNT(*) FROM staff_telemetry_component"))
                .containsExactly("7");
    }

    @Test
    void prmonChoosesTheRunAndAGrownFileReplacesItself() {
        String early = PRMON + prmonRow(10, "0\t0\t100\t0") + prmonRow(40, "20\t10\t200\t3000");
        site.cli
                .run("telemetry", "attach", 7, site.cli.file("prmon.txt", early))
                .ok();
        Cli.Result result = site.cli.run(
                "telemetry",
                "attach",
                7,
                site.cli.file(
                        "renamed.txt",
                        early + prmonRow(70, "x\t10\t\t6000") + prmonRow(100, "140\t10\t600\t9000") + (T0 + 130)
                                + "\t130\t1"));

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("line 4: utime is 'x'", "line 6 is cut short", "Run 1 of 2");
        assertThat(site.stored("SELECT source, metric, mean, peak FROM staff_telemetry_summary WHERE start_s = " + T0
                        + " ORDER BY 2"))
                .containsExactly(
                        "prmon.txt cpu_busy 1.5 2",
                        "prmon.txt cpu_time 150 null",
                        "prmon.txt io_read 100 100",
                        "prmon.txt pss 307200 614400",
                        "prmon.txt wall_time 100 null");
    }

    @Test
    void readsPrmonAsASpreadsheetSavesIt() {
        String text = "Time; wtime; pss\r\n" + (T0 + 10) + "; 10; 1.5E+03\r\n";
        site.cli
                .run("telemetry", "attach", "8_1", site.cli.file("prmon.csv", text))
                .ok();
        assertThat(site.stored("SELECT peak / 1024 FROM staff_telemetry_summary WHERE metric = 'pss'"))
                .containsExactly("1500");
    }

    @Test
    void keepsTwoFilesOfOneNameAndTakesThemOffAgain() {
        site.cli
                .run(
                        "telemetry",
                        "attach",
                        "8_1",
                        site.cli.file(
                                "prmon.json", "{\"Max\": {\"wtime\": 10, \"rchar\": 500}, \"Avg\": {\"rchar\": 5000}}"))
                .ok();
        site.cli
                .run(
                        "telemetry",
                        "attach",
                        "8_1",
                        site.cli.file("prmon.json", "{\"Max\": {\"wtime\": 10, \"rchar\": 70}}"))
                .ok();
        assertThat(site.stored("SELECT source, mean FROM staff_telemetry_summary WHERE metric = 'io_read' ORDER BY 1"))
                .containsExactly("(2) prmon.json 7", "prmon.json 50");

        assertThat(site.cli.run("telemetry", "attach", "8_1", "--replace").ok().err())
                .contains("Took 2 files off");
        assertThat(site.stored("SELECT * FROM staff_telemetry_summary")).isEmpty();
    }

    @Test
    void refusesWhatItCannotUseAndStoresNothing() throws IOException {
        Path good = site.cli.file("good.json", PERFMONMT);
        Map<Path, String> refused = Map.of(
                archive("huge.json", new byte[33 << 20]), "larger than 32 MiB",
                site.cli.file("cut.json", PERFMONMT.substring(0, 200)), "damaged or cut short",
                site.cli.file("deep.json", "{\"a\":".repeat(5000)), "damaged or cut short",
                site.cli.file("other.json", "{\"a\": 1}"), "neither prmon's",
                site.cli.file("notes.txt", "hello"), "not prmon's table");
        refused.forEach((file, cause) -> {
            Cli.Result result = site.cli.run("telemetry", "attach", 7, good, file);
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains(file.toString(), cause);
        });
        assertThat(site.cli.run("telemetry", "attach", 8, good).err()).contains("such as 8_1");
        assertThat(site.stored("SELECT * FROM staff_telemetry_summary")).isEmpty();
    }

    private static String prmonRow(int second, String values) {
        return (T0 + second) + "\t" + second + "\t" + values + "\n";
    }

    private Path archive(String member, byte[] content) throws IOException {
        Path file = site.folder.resolve("perfmonmt.json.tar.gz");
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(Files.newOutputStream(file)))) {
            TarArchiveEntry entry = new TarArchiveEntry(member);
            entry.setSize(content.length);
            tar.putArchiveEntry(entry);
            tar.write(content);
            tar.closeArchiveEntry();
        }
        return file;
    }
}
