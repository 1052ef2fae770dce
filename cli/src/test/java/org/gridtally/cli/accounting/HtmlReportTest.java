package org.gridtally.cli.accounting;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HtmlReportTest {
    private static final List<String> HOSTILE = List.of(
            "<script>document.title='owned'</script>",
            "\"><img src=x onerror=document.title='owned'>",
            "</title></svg></style><iframe src=about:blank>",
            "{{pageTitle}} &amp; <!--");

    @TempDir
    Path folder;

    /** One job for each account, a month apart: the nth runs n hours on 2 cores, and uses one of them. */
    private static Path jobs(Cli cli, List<String> accounts) {
        StringBuilder sacct = new StringBuilder("JobID|Account|User|Start|End|AllocCPUS|TotalCPU|State\n");
        for (int n = 1; n <= accounts.size(); n++) {
            sacct.append(String.format(
                    Locale.ROOT,
                    "%d|%s|ann|2025-%02d-10T00:00:00|2025-%3$02d-10T%1$02d:00:00|2|%1$02d:00:00|COMPLETED\n",
                    n,
                    accounts.get(n - 1),
                    n));
        }
        return cli.file("jobs.txt", sacct.toString());
    }

    @Test
    void filesAndTheDatabaseGiveTheSamePage() {
        Cli cli = new Cli(folder);
        Path jobs = jobs(cli, List.of("a", "b", "c", "d", "e", "f", "g", "h", "i", "j"));
        cli.run("import", jobs, "--timezone", "UTC").ok();

        String page = cli.run("report", "--format", "html").ok().out();

        assertThat(cli.run("report", jobs, "--timezone", "UTC", "--format", "html")
                        .ok()
                        .out())
                .isEqualTo(page);
        // 110 core hours in all, of which j has 20; a and b are beyond the top eight.
        assertThat(page)
                .contains(">110<", ">50.0%<", ">18.2%<", "Core time by month", "<title>j, 2025-10: 20.0</title>")
                .contains("<title>other (2), 2025-02: 4.0</title>", "the first and last months are incomplete")
                .contains("No run has a benchmark score")
                .doesNotContain("<bdi>a</bdi>", "Work delivered", "<script", "http:", "https:", "NaN");
        assertThat(cli.run("report", "--period", "week", "--format", "html")
                        .ok()
                        .out())
                .contains("Core time by week");
        assertThat(cli.run("report", "--from", "2026", "--format", "html").ok().out())
                .contains("No run matches.");
    }

    @Test
    @Tag("chromium")
    void hostileNamesStayTextInChromium() throws Exception {
        Cli cli = new Cli(folder);
        String page = cli.run("report", jobs(cli, HOSTILE), "--vo", String.join(",", HOSTILE), "--format", "html")
                .ok()
                .out();
        // The escaping must hold by itself, as it has to in a mail program that drops the policy.
        String unguarded = page.replaceFirst("<meta http-equiv=\"Content-Security-Policy\".*\n", "");
        assertThat(unguarded).isNotEqualTo(page);

        String dom = loadedInChromium(cli.file("report.html", unguarded));

        assertThat(dom).contains("<title>Computing report</title>", "<footer>");
        String elements = dom.replaceAll(" title=\"[^\"]*\"", "");
        assertThat(elements).doesNotContain("<script", "<img", "<iframe", "<!--");
        for (String name : HOSTILE) {
            String text = name.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
            assertThat(elements)
                    .contains("<bdi>" + text + "</bdi>", ">" + text + "</td>", "<title>" + text + ", 2025-");
        }
    }

    private String loadedInChromium(Path page) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom"));
        if (new UnixSystem().getUid() == 0) {
            // Chromium will not start as root with its sandbox.
            command.add("--no-sandbox");
        }
        command.add(page.toUri().toString());
        Path dom = folder.resolve("dom.html");
        Path log = folder.resolve("chromium.log");
        Process chromium = new ProcessBuilder(command)
                .redirectOutput(dom.toFile())
                .redirectError(log.toFile())
                .start();
        try {
            assertThat(chromium.waitFor(2, TimeUnit.MINUTES)).isTrue();
            assertThat(chromium.exitValue()).as(Files.readString(log)).isZero();
            return Files.readString(dom);
        } finally {
            chromium.destroyForcibly();
        }
    }
}
