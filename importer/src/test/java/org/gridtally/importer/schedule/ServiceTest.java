package org.gridtally.importer.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.gridtally.core.Failure;
import org.junit.jupiter.api.Test;

class ServiceTest {
    private static final String FAR_OFF = "0 0 0 1 1 ? 2099";

    private final List<String> log = new CopyOnWriteArrayList<>();

    @Test
    void aTaskRunsAtTheStartAndIsTriedAgainLongBeforeItsSchedule() throws InterruptedException {
        CountDownLatch calls = new CountDownLatch(2);
        Runnable failsOnce = () -> {
            calls.countDown();
            if (calls.getCount() == 1) {
                throw new Failure("away");
            }
        };
        try (Service unused = Service.start(List.of(new Task("poll", FAR_OFF, failsOnce)), Map.of(), log::add)) {
            assertThat(calls.await(1, TimeUnit.MINUTES)).isTrue();
        }
        assertThat(log).containsExactly("poll: away\nTrying again within 2 s.", "poll: works again.");
    }

    @Test
    void aSlowTaskNeverOverlapsItselfHoldsNoOtherUpAndIsInterruptedAtTheEnd() throws InterruptedException {
        AtomicInteger started = new AtomicInteger();
        AtomicInteger interrupted = new AtomicInteger();
        CountDownLatch ticks = new CountDownLatch(4);
        Runnable slow = () -> {
            started.incrementAndGet();
            try {
                Thread.sleep(600_000);
            } catch (InterruptedException e) {
                interrupted.incrementAndGet();
            }
        };
        List<Task> tasks =
                List.of(new Task("slow", "* * * * * ?", slow), new Task("quick", "* * * * * ?", ticks::countDown));
        try (Service unused = Service.start(tasks, Map.of(), log::add)) {
            assertThat(ticks.await(1, TimeUnit.MINUTES)).isTrue();
        }
        assertThat(started).hasValue(1);
        assertThat(interrupted).hasValue(1);
    }
}
