package org.gridtally.cli.telemetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.telemetry.Site.MEMINFO;
import static org.gridtally.cli.telemetry.Site.job;
import static org.gridtally.cli.telemetry.Site.row;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against scripts that stand in for Slurm; {@link PoolOnSlurmTest} has the real one. */
class PoolTest {
    private Site site;
    private Path bin;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        site = new Site(folder);
        bin = Files.createDirectory(folder.resolve("bin"));
        site.cli.environment().put("PATH", bin.toString());
    }

    @Test
    void aTaskThatSlurmNoLongerHasIsErroredAndRetried() throws IOException {
        site.account(job("1", 0, 100, "wn1"));
        Path in = Files.createDirectory(site.folder.resolve("in"));
        for (int i = 0; i < 5; i++) {
            Files.writeString(in.resolve("meminfo." + i), MEMINFO + row(i, "wn1", "9,1,1"));
        }
        Path calls = site.folder.resolve("calls");
        script(
                "sbatch",
                "echo \"$* db=${GRIDTALLY_DB:+yes}\" >>" + calls + "; n=100; while read -r _; do n=$((n+1)); done <"
                        + calls + "; echo $n");
        assertThat(site.cli
                        .run("telemetry", "import", "--slurm", "--tasks", 4, "--sbatch=--partition=short", in)
                        .ok()
                        .out())
                .isEqualTo("1\n");
        assertThat(Files.readAllLines(calls))
                .satisfiesExactly(
                        array -> assertThat(array)
                                .contains("--array=0,1,2,3", "--partition=short")
                                .endsWith("db="),
                        load -> assertThat(load)
                                .contains("--dependency=afterany:101")
                                .endsWith("db=yes"));

        // Nothing listens there.
        site.cli
                .run(
                        "pool",
                        "run",
                        1,
                        0,
                        "--db",
                        "jdbc:mariadb://localhost/none?localSocket=" + site.folder.resolve("none"))
                .ok();
        script(
                "squeue",
                "echo '101|1|RUNNING|gridtally-pool-1'; echo '101|2|PENDING|gridtally-pool-1'; echo '101|3|RUNNING|reused-id'");
        script("sacct", "echo '101_3|OUT_OF_MEMORY'");
        Cli.Result status = site.cli.run("pool", "status", "--format", "csv");
        assertThat(status.status()).isEqualTo(3);
        assertThat(status.out().lines())
                .containsExactly("pool,total,done,in_progress,errored,pending,faults,load", "1,4,1,1,1,1,0,errored");
        assertThat(status.err()).contains("Task 3 (job 101_3) did not finish: OUT_OF_MEMORY");

        site.cli.run("pool", "retry").ok();
        assertThat(Files.readAllLines(calls).get(2)).contains("--array=3 ", "--partition=short");
        assertThat(Files.readAllLines(calls).get(3)).contains("--dependency=afterany:101:103");
        assertThat(site.cli.run("pool", "load", 1).ok().err()).contains("2 new samples");
        // Running a finished task again leaves nothing more to load.
        site.cli.run("pool", "run", 1, 0).ok();
        assertThat(site.parquet.resolve("_work/pools/1/load.done")).exists();
    }

    @Test
    void readsJrnrLocks() throws IOException {
        Path locks = Files.createDirectory(site.folder.resolve("locks"));
        for (String marker : List.of("0.done", "1.done", "1.lck", "2.err", "2.lck", "3.lck", "10.done")) {
            Files.createFile(locks.resolve("my-run-77-" + marker));
        }
        site.cli.file("run-slurm.sh", "python tas.py do_job --job_name my-run --num_jobs 12 --logdir log\n");

        assertThat(jrnr(locks).out()).contains("my-run-77,12,3,1,1,7,,");
        assertThat(jrnr(locks).err()).contains("Slurm could not be asked");
        script("squeue", "echo '77|0|RUNNING|other-name'");
        assertThat(jrnr(locks).out()).contains("my-run-77,12,3,1,1,7,,");
        script("squeue", "echo '78|0|RUNNING|other-name'");
        assertThat(jrnr(locks).out()).contains("my-run-77,12,3,0,2,7,,");
    }

    private Cli.Result jrnr(Path locks) {
        return site.cli.run("pool", "status", locks, "--format", "csv");
    }

    private void script(String name, String body) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body + "\n"),
                PosixFilePermissions.fromString("rwx------"));
    }
}
