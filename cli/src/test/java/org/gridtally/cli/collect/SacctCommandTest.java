package org.gridtally.cli.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.cli.collect.ScriptedSlurm.DAY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.gridtally.cli.Cli;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Other releases, wrappers, limits, and all the ways in which sacct can give too little. */
class SacctCommandTest {
    private ScriptedSlurm slurm;
    private Cli cli;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        slurm = new ScriptedSlurm(folder).job(1, 60);
        cli = slurm.cli;
    }

    private void assertFails(String... message) {
        Cli.Result result = slurm.collect();
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.err()).contains(message);
        assertThat(slurm.query("SELECT cursor_s FROM collector_state WHERE cursor_s IS NOT NULL"))
                .isEmpty();
        Cli.Result status = cli.run("status");
        assertThat(status.status()).isEqualTo(3);
        assertThat(status.out()).contains(message);
    }

    @Test
    void onlyFieldsThatTheReleaseListsAreAskedFor() {
        slurm.write(
                "fields", "Submit JobIDRaw JobID Start End State Elapsed TotalCPU NCPUS JobName Planned SLUID Account");
        slurm.collect().ok();
        assertThat(slurm.query("SELECT wall_s, cores, cpu_ms FROM run")).containsExactly("100 2 60000");
    }

    @Test
    void aReleaseWithoutANeededFieldIsAnError() {
        slurm.write("fields", ScriptedSlurm.FIELDS.replace("TotalCPU", ""));
        assertFails("does not list TotalCPU");
    }

    @Test
    void theSettingsSurviveAWrapperThatDropsTheEnvironmentAndSplitsItsWordsAgain() {
        Path remote = cli.file("remote", "exec env -i PATH=\"$PATH\" sh -c \"$*\"\n");
        cli.configure("[collect]\nsacct = ['sh', '" + remote + "', 'sacct']");
        slurm.collect().ok();
        assertThat(slurm.query("SELECT end_s FROM run")).containsExactly("" + (slurm.now - 60));
    }

    @Test
    void aWrapperThatLetsNoSettingThroughIsAnError() {
        Path strict = cli.file(
                "strict", "[ $1 != env ] || { echo 'not allowed' >&2; exit 1; }\nexec env -i PATH=\"$PATH\" \"$@\"\n");
        cli.configure("[collect]\nsacct = ['sh', '" + strict + "', 'sacct']");
        assertFails("env_keep", "not allowed");
    }

    @Test
    void theCallersOwnSettingsDoNotReachSacct() {
        cli.environment().put("SLURM_TIME_FORMAT", "relative");
        slurm.collect().ok();
        assertThat(slurm.stored()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aFailingSacctIsAnErrorWhateverItsExitStatus(int status) {
        slurm.write(
                "hook",
                "[ $tool != sacct ] || { echo 'sacct: error: Problem talking to the database' >&2; exit " + status
                        + "; }");
        assertFails("Problem talking to the database", "Check that slurmdbd is up");
    }

    @Test
    void aComplaintAboutSlurmConfIsNoFailure() {
        slurm.write("hook", "echo 'sacct: error: Ignoring obsolete FastSchedule=1 option' >&2");
        slurm.collect().ok();
        assertThat(slurm.stored()).containsExactly("1");
    }

    @Test
    void outputThatIsCutIsAnError() {
        slurm.write("hook", "[ -z \"$ids\" ] || { printf '1700000000%s1%s17' $delimiter $delimiter; exit; }");
        assertFails("where a whole record was due");
    }

    @Test
    void aMissingSacctSaysWhatToDo() {
        cli.configure("[collect]\nsacct = '/nowhere/sacct'");
        assertFails("Cannot run sacctmgr", "give the command under [collect]");
    }

    @Test
    void aHangingSacctIsEndedWithItsChildren() throws Exception {
        cli.configure("[collect]\ntime_limit_seconds = 3");
        slurm.write("hook", "[ $tool != sacct ] || { trap '' TERM; sleep 600 & echo $! >$here/pid; wait; }");
        assertFails("no answer in 3 s");
        long pid = Long.parseLong(Files.readString(slurm.bin.resolve("pid")).strip());
        Checks.eventually(() -> assertThat(
                        ProcessHandle.of(pid).flatMap(child -> child.info().command()))
                .isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"'', slurmdbd knows: test", "sacctmgr = false, sacct shows no job of cluster 'tset'"})
    void anUnknownClusterIsAnError(String setting, String message) {
        cli.configure("[[cluster]]\nname = 'tset'\n" + setting);
        assertFails(message);
    }

    @Test
    void oneFailingClusterDoesNotHoldAnotherUp() {
        cli.configure(
                "[[cluster]]\nname = 'gone'\n[[cluster]]\nname = 'test'\n[[cluster]]\nname = 'torque'\nsacct = false");
        Cli.Result result = slurm.collect();
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("gone").doesNotContain("torque");
        assertThat(slurm.stored()).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"all", "a b", "a;b"})
    void aNameThatIsNoClustersNeverReachesACommand(String name) throws IOException {
        assertThat(slurm.collect("--cluster", name).status()).isEqualTo(2);
        assertThat(slurm.calls()).isEmpty();
    }

    @Test
    void privateDataIsAnErrorUnlessTheCallerIsAnOperator() {
        slurm.write(
                "hook",
                "private=accounts,jobs\ncase $* in *problem*) echo 'error: Access/permission denied' >&2; exit 1; esac");
        assertFails("PrivateData=jobs", "adminlevel=operator");
        slurm.write("hook", "private=accounts,jobs");
        slurm.collect().ok();
        assertThat(cli.run("status").ok().out()).contains("works again");
    }

    @Test
    void withoutSacctmgrTheLocalClusterIsNamedBySacct() throws IOException {
        cli.configure("[collect]\nsacctmgr = false");
        slurm.collect().ok();
        assertThat(slurm.query("SELECT cluster FROM cluster")).containsExactly("test");
        assertThat(slurm.calls()).noneMatch(call -> call.startsWith("sacctmgr"));
    }

    @Test
    void eventsThatCannotBeReadDoNotHoldTheJobsUp() {
        slurm.write("hook", "case $* in *event*) echo 'error: Access/permission denied' >&2; exit 1; esac");
        assertThat(slurm.collect().status()).isEqualTo(3);
        assertThat(slurm.stored()).containsExactly("1");
        assertThat(cli.run("status").out()).contains("Node events cannot be read");
    }

    @Test
    void windowsShrinkToWhatSlurmdbdAllows() {
        slurm.write(
                "hook",
                "[ $((to - from)) -le 2600000 ] || { echo 'sacct: error: Too wide of a date range in query' >&2; exit 95; }");
        slurm.job(2, 200 * DAY).job(3, 100 * DAY);
        assertThat(slurm.collect().ok().err()).contains("limits the width");
        assertThat(slurm.stored()).containsExactly("1", "2", "3");
    }

    @Test
    void allFaultsOfTheSettingsAreNamedAtOnce() {
        cli.configure("""
                [collect]
                sacct = "ssh head sacct"
                schedule = "*/10 * * * *"
                sweep_days = 0
                [[cluster]]
                name = "a"
                sacct = ["my-wrapper"]
                [spool]
                [[report]]
                folder = "x"
                formats = ["pdf"]
                """);
        Cli.Result result = slurm.collect();
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err())
                .contains(
                        "6 faults",
                        "a list of words",
                        "six fields",
                        "at least 1",
                        "sacctmgr",
                        "folder: is missing",
                        "'pdf'");
        cli.configure("[collect]\nschedule = '0 0 0 * * *'");
        assertThat(cli.run("serve").err()).contains("is no Quartz cron");
    }
}
