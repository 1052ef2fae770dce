package org.gridtally.cli.egi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the cross-check reads their side. The portal's files here are synthetic. */
class PublishedFilesTest {
    private static final String SUMMARY = """
            APEL-summary-job-message: v0.4
            Site: test-t2
            Year: 2025
            Month: 03
            VO: ATLAS
            Processors: 8
            WallDuration: 3600
            CpuDuration: 25920
            NumberOfJobs: 1
            ServiceLevel: {hepspec: 11.4, HEPscore23: 15}
            %%
            """;

    @TempDir
    static Path folder;

    private static Cli cli;

    @BeforeAll
    static void store() {
        cli = Job.store(new Cli(folder).configure(Job.SITE), List.of(Job.of(1, "atlas", 3600, 25_920, 8, "new")));
    }

    private static Cli.Result check(String text) {
        return cli.run("crosscheck", cli.file("theirs", text), "--metric", "sumcpu", "--format", "json");
    }

    private static double theirs(Cli.Result result, String metric) {
        return result.json().stream()
                .filter(row -> row.get("metric").equals(metric) && row.get("vo") != null)
                .mapToDouble(row -> ((Number) row.get("theirs")).doubleValue())
                .sum();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                SUMMARY,
                SUMMARY + SUMMARY,
                """
        {"results": [{"series": [
          {"columns": ["time", "site", "infrastructure", "vo", "raw_cpu_time"], "partial": true, "values": [
            ["2025-03-01T00:00:00Z", "TEST-T2", "Grid", "ATLAS", 7],
            ["2025-03-01T00:00:00Z", "TEST-T2", "Cloud", "ATLAS", 99],
            ["2025-03-01T00:00:00Z", "ELSEWHERE", "Grid", "ATLAS", 99]]},
          {"values": [[0.2, "atlas", "TEST-T2", 1740787200000]], "columns": ["raw_cpu_time", "vo", "site", "time"]}]}]}
        """,
                """
        [{"2025-03": 7.2, "id": "atlas", "Total": 7, "Percent": 100}, {"2025-03": "", "id": "cms", "Total": 0},
         {"2025-03": 7, "id": "Total"}, {"2025-03": "100%", "id": "Percent"}, {"id": "xlegend", "0": "atlas"},
         {"id": "var", "xrange": "DATE", "yrange": "VO", "query": "sumcpu"}]
        """,
                ",2025-03,Total,Percent\natlas,7.2,7,100%\nTotal,7,7,\nPercent,100%,,\n",
                "DATE,atlas,Total\n2025-03,7.2,7\n",
                "\ufeffCPU hours\r\n\r\nVO;Mar 2025\r\n;\r\nAtlas;7,2\r\n",
                "VO\tTime\tRAW_CPU_TIME\natlas\t2025-03-01\t7.2"
            })
    void everyLayoutGivesTheSameFigure(String text) {
        Cli.Result result = check(text).ok();

        assertThat(theirs(result, "cpu_hours")).isEqualTo(7.2);
        assertThat(result.err()).contains("No difference");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            WallDuration: 3600 | WallDuration: 3600.0 | theirs:2: in the record that starts here, WallDuration is '3600.0'
            Processors:        | processors:          | theirs:6: 'processors' is not a key
            NumberOfJobs: 1    | Month: 4             | theirs:9: Month comes twice
            NumberOfJobs: 1    | NumberOfJobs:        | the record has no NumberOfJobs
            Month: 03          | Month: 13            | name no month
            HEPscore23         | HS23                 | 'HS23' is not HEPscore23
            summary-job        | cloud                | theirs:1: 'APEL-cloud-message: v0.4' is not the header
            test-t2            | OTHER                | The files hold no batch jobs of TEST-T2
            """)
    void aDamagedMessageNamesItsLine(String good, String bad, String message) {
        assertRefused(check(SUMMARY.replace(good, bad)), message);
    }

    @Test
    void aDamagedDownloadNamesItsLine() {
        assertRefused(check("title\nvo,2025-03\natlas,n/a\n"), "theirs:3: 'n/a' is not a number");
        assertRefused(check("vo;2025-03\natlas;1,234\n"), "theirs:2: '1,234' is not a number");
        assertRefused(check("vo,2025-03,2025-04\natlas,1\n"), "theirs:2: the row has 2 values under 3 columns");
        assertRefused(
                check("time,vo,njobs\n01/03/2025,atlas,1\n"), "theirs:2: '01/03/2025' is not the start of a month");
        assertRefused(check("[\n{\"id\": \"atlas\", \"2025-03\": 7"), "theirs:2: the JSON is damaged");
        assertRefused(check("{\"results\": []}"), "holds no figures");
        assertRefused(check("JobID|State\n1|COMPLETED\n"), "not an APEL message");
        assertRefused(cli.run("crosscheck", cli.file("a.csv", "vo,2025-03\natlas,1\n")), "--metric");
    }

    @Test
    void theSameUsageFromTwoSourcesIsNotAddedUp() {
        Path download = cli.file("download.csv", "time,vo,njobs\n2025-03,atlas,1\n");

        assertThat(cli.run("crosscheck", download, download).ok().err()).contains("repeat 1 figure", "No difference");
        assertRefused(cli.run("crosscheck", download, cli.file("message", SUMMARY)), "one at a time");
    }

    @Test
    void realFilesGiveTheirKnownTotals() throws IOException {
        Path egi = Cli.SHARED_DATA.resolve("egi");
        assumeTrue(Files.isDirectory(egi));
        Path osg = egi.resolve("apel/osg-2016-08-normalised-v0.3.txt");
        Stream<String> sites = Files.readAllLines(osg).stream()
                .filter(line -> line.startsWith("Site: "))
                .map(line -> line.substring(6));
        Cli all = new Cli(folder)
                .configure(Stream.concat(sites.distinct(), Stream.of("RAL-LCG2", "SOME-SITE", "LBL_HPCS"))
                        .map("[[cluster]]\nname = \"%1$s\"\nsite = \"%1$s\"\n"::formatted)
                        .collect(Collectors.joining()));

        Cli.Result month = all.run("crosscheck", osg, "--format", "json");

        assertThat(theirs(month, "jobs")).isEqualTo(8_101_308);
        assertThat(Math.round(theirs(month, "core_hours") * 3600)).isEqualTo(228_824_831_529L);
        assertThat(Math.round(theirs(month, "cpu_hours") * 3600)).isEqualTo(161_450_444_806L);
        Cli.Result examples = all.run("crosscheck", egi.resolve("apel"));
        assertThat(examples.status()).as(examples.err()).isEqualTo(3);
        // The download's own total row has 5447258, 4946505 and 4921749.
        assertThat(theirs(
                        all.run("crosscheck", egi.resolve("portal"), "--site", "ral-lcg2", "--format", "json"),
                        "core_hours"))
                .isBetween(15_315_510.0, 15_315_514.0);
    }

    private static void assertRefused(Cli.Result result, String message) {
        assertThat(result.status()).as(result.err()).isIn(1, 2);
        assertThat(result.err()).contains(message);
        assertThat(result.out()).isEmpty();
    }
}
