package org.gridtally.cli.insight;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.assertj.core.data.Offset;
import org.gridtally.cli.Cli;

/** A small site whose figures can be worked out by hand, and a way to ask its views as a panel would. */
final class Site {
    static final String HEADER =
            "Cluster|JobID|Account|User|Partition|State|ExitCode|Submit|Start|End|ElapsedRaw|TotalCPU|AllocCPUS|ReqCPUS|NNodes|NodeList|AllocTRES|MaxRSS|TimelimitRaw|ConsumedEnergyRaw|JobName\n";

    static final String RULES = """
            [[vo]]
            name = "atlas"
            account = "latlas"
            [[vo]]
            name = "atlas"
            account = "atlaslocal"
            local = true
            [[vo]]
            name = "cms"
            account = "lcms"
            [[benchmark]]
            name = "HS06"
            per_core = 10
            nodes = "wn[1-2]"
            """;

    /** One run; the defaults are those of an hour on one fully used core. */
    static final class Job {
        String cluster = "t1";
        String id;
        String account = "latlas";
        String user = "ann";
        String partition = "grid";
        String state = "COMPLETED";
        String node = "wn1";
        String name = "job";
        long startS;
        long waitS;
        long wallS = 3600;
        long cpuS = 3600;
        int cores = 1;
        int asked;
        int gpus;
        int memoryMib = 1024;
        int peakMib = 1024;
        long energyJ;

        Job(String id, String start) {
            this.id = id;
            startS = seconds(start);
        }

        Job of(String itsAccount, String itsUser) {
            account = itsAccount;
            user = itsUser;
            return this;
        }

        Job using(int itsCores, double wallHours, double cpuHours) {
            cores = itsCores;
            wallS = Math.round(wallHours * 3600);
            cpuS = Math.round(cpuHours * 3600);
            return this;
        }

        Job with(Consumer<Job> change) {
            change.accept(this);
            return this;
        }

        String lines() {
            String times = (startS - waitS) + "|" + startS + "|" + (startS + wallS) + "|" + wallS
                    + "|%02d:%02d:%02d".formatted(cpuS / 3600, cpuS / 60 % 60, cpuS % 60);
            String sizes = cores + "|" + (asked > 0 ? asked : cores) + "|" + (node.contains("[") ? 2 : 1) + "|" + node
                    + "|cpu=" + cores + ",mem=" + memoryMib + "M" + (gpus > 0 ? ",gres/gpu=" + gpus : "");
            String exit = state.equals("FAILED") ? "2:0" : "0:0";
            return String.join(
                            "|",
                            cluster,
                            id,
                            account,
                            user,
                            partition,
                            state,
                            exit,
                            times,
                            sizes,
                            "",
                            "240",
                            "" + energyJ,
                            name)
                    + "\n"
                    + String.join(
                            "|",
                            cluster,
                            id + ".batch",
                            account,
                            "",
                            "",
                            "COMPLETED",
                            exit,
                            times,
                            sizes,
                            peakMib + "M",
                            "",
                            "" + energyJ,
                            "batch")
                    + "\n";
        }
    }

    private Site() {}

    /** Of 2025-03-10T00:00, in UTC. */
    static long seconds(String time) {
        return LocalDateTime.parse(time).toEpochSecond(ZoneOffset.UTC);
    }

    static Cli with(Path folder, String toml, List<Job> jobs) {
        Cli cli = new Cli(folder).configure(toml);
        cli.runWithInput(jobs.stream().map(Job::lines).collect(Collectors.joining("", HEADER, "")), "import", "-")
                .ok();
        return cli;
    }

    /** The one row that holds the value. */
    static Map<String, Object> row(List<Map<String, Object>> rows, String key, Object value) {
        List<Map<String, Object>> found =
                rows.stream().filter(row -> value.equals(row.get(key))).toList();
        assertThat(found).as("%s = %s in %s", key, value, rows).hasSize(1);
        return found.get(0);
    }

    /** Keys and their expected numbers, in turn. */
    static void assertFigures(Map<String, Object> row, Object... expected) {
        for (int i = 0; i < expected.length; i += 2) {
            assertThat(row).containsKey((String) expected[i]);
            if (expected[i + 1] == null) {
                assertThat(row.get(expected[i]))
                        .as("%s in %s", expected[i], row)
                        .isNull();
            } else {
                assertThat(row.get(expected[i]))
                        .as("%s in %s", expected[i], row)
                        .isNotNull();
                assertThat(((Number) row.get(expected[i])).doubleValue())
                        .as("%s in %s", expected[i], row)
                        .isCloseTo(((Number) expected[i + 1]).doubleValue(), Offset.offset(2e-6));
            }
        }
    }

    /** In a session far from UTC, and with Grafana's collation. */
    static List<Map<String, Object>> query(Cli cli, String sql) {
        try (Connection connection = DriverManager.getConnection(cli.database().url());
                Statement statement = connection.createStatement()) {
            statement.execute("SET time_zone = '-11:00', collation_connection = 'utf8mb4_unicode_ci'");
            ResultSet result = statement.executeQuery(sql);
            List<Map<String, Object>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, Object> row = new LinkedHashMap<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.put(
                            result.getMetaData().getColumnLabel(i),
                            result.getObject(i) instanceof Number number ? number : result.getString(i));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException e) {
            throw new AssertionError(sql, e);
        }
    }

    /** The queries that the views' comments recommend, for the whole of 2025. */
    static List<String> documentedQueries() {
        try {
            return Pattern.compile("(?m)^--   SELECT.*\n(--   (?!SELECT).*\n)*")
                    .matcher(Files.readString(Cli.CHECKOUT.resolve("sql/V7__site_views.sql")))
                    .results()
                    .map(found -> found.group()
                            .replace("--", "")
                            .replace(":from_s", "1735689600")
                            .replace(":to_s", "1767225599")
                            .replaceAll(":from(_month)?", "'2025-01-01'")
                            .replace(":to", "'2025-12-31'")
                            .replace(":job", "1"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Map<String, Object>> documented(Cli cli, String fragment) {
        return query(
                cli,
                documentedQueries().stream()
                        .filter(sql -> sql.contains(fragment))
                        .findFirst()
                        .orElseThrow());
    }
}
