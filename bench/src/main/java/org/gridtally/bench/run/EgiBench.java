package org.gridtally.bench.run;

import static org.gridtally.bench.run.Stage.LAST_DAY;
import static org.gridtally.bench.run.Stage.gridtally;
import static org.gridtally.bench.run.Stage.row;

import java.io.IOException;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import org.gridtally.bench.site.Site;
import org.gridtally.core.Text;
import org.gridtally.store.db.Address;

/** The export of one busy month, and its cross-check. */
final class EgiBench {
    private final Stage stage;
    private final int jobs;

    EgiBench(Stage stage, int jobs) {
        this.stage = stage;
        this.jobs = jobs;
    }

    void run() throws IOException {
        Stage.heading("EGI, a month of " + Text.counted(jobs, "job"));
        Address database = stage.database();
        Site site = new Site(jobs, LAST_DAY.getDayOfMonth(), 250, LAST_DAY, 1, false, false);
        stage.time(gridtally(database, "import", stage.write("jobs", site)));
        for (String records : List.of("summaries", "jobs")) {
            Path out = stage.path("apel-" + records);
            row(
                    "`export apel --records " + records + "`",
                    stage.median(gridtally(
                            database,
                            "export",
                            "apel",
                            "--month",
                            YearMonth.from(LAST_DAY),
                            "--include-local",
                            "--records",
                            records,
                            "--out",
                            out)),
                    "");
            row("`crosscheck` of those", stage.median(gridtally(database, "crosscheck", out, "--tolerance", 0)), "");
        }
        // Our side has local work that these lack, so the search for causes runs. The tolerance keeps the exit status
        // 0.
        Path gridOnly = stage.path("apel-grid");
        stage.time(gridtally(database, "export", "apel", "--month", YearMonth.from(LAST_DAY), "--out", gridOnly));
        row(
                "`crosscheck` with a difference to explain",
                stage.median(gridtally(database, "crosscheck", gridOnly, "--include-local", "--tolerance", 100)),
                "");
        stage.drop(database);
    }
}
