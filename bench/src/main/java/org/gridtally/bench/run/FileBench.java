package org.gridtally.bench.run;

import static org.gridtally.bench.run.Stage.gridtally;
import static org.gridtally.bench.run.Stage.row;
import static org.gridtally.bench.run.Stage.times;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gridtally.bench.run.Stage.Timing;
import org.gridtally.core.Text;

/** Reports on files, against tools that only sum a column, and in sacct's other spellings. */
final class FileBench {
    /** Core seconds by account, over the job lines. */
    private static final String AWK =
            "NR > 1 && $2 !~ /\\./ { jobs[$3]++; core[$3] += $13 * $15 } END { for (a in jobs) print a, jobs[a], core[a] }";

    private static final int[] WIDTHS = {
        10, 20, 10, 12, 10, 10, 10, 13, 8, 19, 19, 19, 10, 12, 10, 8, 8, 15, 60, 12, 10, 17, 16
    };

    private final Stage stage;
    private final int jobs;

    FileBench(Stage stage, int jobs) {
        this.stage = stage;
        this.jobs = jobs;
    }

    void run() throws IOException {
        Stage.heading("Report on a file of " + Text.counted(jobs, "job"));
        Path file = stage.write("jobs", ImportBench.year(jobs));
        Timing awk = stage.median(List.of("mawk", "-F|", AWK, file.toString()));
        row("mawk, summing by account", awk, "");
        Timing duck = stage.median(() -> Stage.stopwatch(() -> duckDb(file)));
        row("DuckDB's `read_csv`, the query alone", duck, "");
        Timing report = stage.median(gridtally(null, "report", file, "--by", "account"));
        row(
                "`report FILE`",
                report,
                times(report.seconds(), awk.seconds(), "mawk") + ", "
                        + times(report.seconds(), duck.seconds(), "DuckDB"));
        double secondsPerByte = report.seconds() / Files.size(file);

        Map<String, UnaryOperator<String>> spellings = new LinkedHashMap<>();
        spellings.put("`-p`", line -> line + "|");
        spellings.put("`--delimiter=,`", line -> line.replace('|', ','));
        spellings.put("A delimiter of three characters", line -> line.replace("|", "^|^"));
        spellings.put("Quoted, from a spreadsheet", line -> '"' + line.replace("|", "\";\"") + "\"\r");
        spellings.put("Fixed width", FileBench::fixedWidth);
        for (Map.Entry<String, UnaryOperator<String>> spelling : spellings.entrySet()) {
            Path other = stage.path("spelled");
            try (BufferedReader in = Files.newBufferedReader(file);
                    Writer out = Files.newBufferedWriter(other)) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    out.write(spelling.getValue().apply(line) + "\n");
                }
            }
            Timing timing = stage.median(gridtally(null, "report", other, "--by", "account"));
            row(
                    spelling.getKey(),
                    timing,
                    times(timing.seconds() / Files.size(other), secondsPerByte, "`-P` per byte"));
            Files.delete(other);
        }
    }

    private static String fixedWidth(String line) {
        String[] fields = line.split("\\|", -1);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < fields.length; i++) {
            text.append(" ".repeat(WIDTHS[i] - fields[i].length()))
                    .append(fields[i])
                    .append(' ');
        }
        return line.startsWith("Cluster|")
                ? text + "\n"
                        + IntStream.of(WIDTHS)
                                .mapToObj(width -> "-".repeat(width) + " ")
                                .collect(Collectors.joining())
                : text.toString();
    }

    private static void duckDb(Path file) {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement sum = duck.prepareStatement(
                        "SELECT Account, count(*), sum(ElapsedRaw * AllocCPUS)"
                                + " FROM read_csv(?, delim = '|', types = {'JobID': 'VARCHAR'}) WHERE JobID NOT LIKE '%.%' GROUP BY 1")) {
            sum.setString(1, file.toString());
            sum.execute();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
