package org.gridtally.core.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.gridtally.core.Runs.T0;
import static org.gridtally.core.Runs.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JobHistoryTest {
    private static List<String> spans(List<Run> records) {
        JobHistory history = new JobHistory(List.of());
        records.forEach(history::add);
        return history.runs().stream()
                .map(run ->
                        (run.startS() - T0) + "-" + (run.endS() - T0) + " wall " + run.wallS() + " cpu " + run.cpuMs())
                .toList();
    }

    private static void assertInAnyOrder(List<Run> records, String... expected) {
        List<Run> order = new ArrayList<>(records);
        Random random = new Random(1);
        for (int i = 0; i < 300; i++) {
            Collections.shuffle(order, random);
            assertThat(spans(order))
                    .as("order %s", order.stream().map(records::indexOf).toList())
                    .containsExactly(expected);
        }
    }

    @Test
    void aResizedJobIsTheSameWithOrWithoutSubmitAndEarlierRecords() {
        assertInAnyOrder(
                List.of(
                        run(0, 10)
                                .submitS(T0 - 5)
                                .state(State.RESIZING)
                                .cpuMs(100)
                                .build(),
                        run(0, 25)
                                .submitS(T0 + 10)
                                .state(State.RESIZING)
                                .cpuMs(200)
                                .build(),
                        run(0, 60)
                                .submitS(T0 + 25)
                                .state(State.COMPLETED)
                                .cpuMs(900)
                                .build(),
                        run(0, 25).state(State.RESIZING).cpuMs(200).build(),
                        run(0, 60).state(State.COMPLETED).cpuMs(900).build()),
                "0-10 wall 10 cpu 100",
                "10-25 wall 15 cpu 200",
                "25-60 wall 35 cpu 900");
    }

    @Test
    void resizesAreFoundWithoutAnySubmit() {
        assertInAnyOrder(
                List.of(
                        run(0, 10).state(State.RESIZING).build(),
                        run(0, 25).state(State.RESIZING).build(),
                        run(0, 60).state(State.FAILED).build()),
                "0-10 wall 10 cpu -1",
                "10-25 wall 15 cpu -1",
                "25-60 wall 35 cpu -1");
    }

    @Test
    void aRunThatEndsInTheSecondOfItsResizeDoesNotEraseTheOneBefore() {
        assertInAnyOrder(
                List.of(
                        run(0, 10).state(State.RESIZING).cpuMs(5).build(),
                        run(0, 10).submitS(T0 + 10).state(State.COMPLETED).build()),
                "0-10 wall 10 cpu 5",
                "10-10 wall 0 cpu -1");
    }

    @Test
    void knownBeatsUnknownAndTheLargerCpuTimeWins() {
        assertInAnyOrder(
                List.of(
                        run(0, 100).elapsedS(80).cpuMs(0).build(),
                        run(0, 100).elapsedS(-1).cpuMs(2045).build(),
                        run(0, 100).elapsedS(-1).cpuMs(3047).build()),
                "0-100 wall 80 cpu 3047");
    }

    @Test
    void theLastRecordWinsWhereTwoDisagree() {
        assertThat(spans(List.of(run(0, 100).build(), run(0, 90).build()))).containsExactly("0-90 wall 90 cpu -1");
        assertThat(spans(List.of(run(0, 90).build(), run(0, 100).build()))).containsExactly("0-100 wall 100 cpu -1");
    }

    @Test
    void aRecordThatAddsNothingIsUnchanged() {
        JobHistory history = new JobHistory(
                List.of(run(0, 100).cpuMs(50).name("sim").state(State.COMPLETED).build()));
        assertThat(history.add(run(0, 100).allocatedCores(-1).build())).isEqualTo(JobHistory.Outcome.UNCHANGED);
        assertThat(history.add(run(0, 100).cpuMs(51).build())).isEqualTo(JobHistory.Outcome.CORRECTED);
        assertThat(history.add(run(200, 300).build())).isEqualTo(JobHistory.Outcome.NEW);
        assertThat(history.runs().get(0).name()).isEqualTo("sim");
    }
}
