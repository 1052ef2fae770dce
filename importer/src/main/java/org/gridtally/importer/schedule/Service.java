package org.gridtally.importer.schedule;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.gridtally.core.BadValue;
import org.gridtally.core.Failure;
import org.jspecify.annotations.Nullable;
import org.quartz.CronScheduleBuilder;
import org.quartz.DisallowConcurrentExecution;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobExecutionContext;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.TriggerKey;
import org.quartz.impl.StdSchedulerFactory;

/** Runs tasks by Quartz: each once at the start, then on its schedule, and again soon after a failure. */
public final class Service implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(2);
    private static final Duration LAST_RETRY = Duration.ofMinutes(5);
    /** A task that is still inside a database call by then is left to the database to roll back. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(10);

    private final Consumer<String> log;
    private final Scheduler scheduler;
    private final Map<JobKey, Runner> runners = new ConcurrentHashMap<>();
    private final Set<Thread> working = new HashSet<>();
    private boolean stopping;

    /**
     * Starts the tasks, whose schedules must have passed {@link Cron#check}.
     *
     * @param once work to do at the start only, by name; it is tried until it succeeds
     */
    public static Service start(List<Task> tasks, Map<String, Runnable> once, Consumer<String> log) {
        try {
            Service service = new Service(tasks.size() + once.size(), log);
            for (Task task : tasks) {
                service.repeat(service.add(task.name(), task.work()), task.cron());
            }
            for (Map.Entry<String, Runnable> work : once.entrySet()) {
                service.add(work.getKey(), work.getValue());
            }
            service.scheduler.start();
            return service;
        } catch (SchedulerException e) {
            throw new IllegalStateException(e);
        }
    }

    private Service(int tasks, Consumer<String> log) throws SchedulerException {
        this.log = log;
        Properties settings = new Properties();
        settings.setProperty("org.quartz.scheduler.instanceName", "gridtally-" + UUID.randomUUID());
        // A thread each, so that a cluster that hangs holds nothing else up.
        settings.setProperty("org.quartz.threadPool.threadCount", Integer.toString(Math.max(1, tasks)));
        settings.setProperty("org.quartz.threadPool.makeThreadsDaemons", "true");
        // Firings that are less late than this are all made up for, one after another.
        settings.setProperty("org.quartz.jobStore.misfireThreshold", "1000");
        scheduler = new StdSchedulerFactory(settings).getScheduler();
        scheduler.setJobFactory((fired, by) ->
                Objects.requireNonNull(runners.get(fired.getJobDetail().getKey())));
    }

    private JobKey add(String name, Runnable work) throws SchedulerException {
        JobKey key = JobKey.jobKey(runners.size() + " " + name);
        runners.put(key, new Runner(name, work));
        scheduler.addJob(
                JobBuilder.newJob(Runner.class).withIdentity(key).storeDurably().build(), false);
        runAfter(key, Duration.ZERO);
        return key;
    }

    private void repeat(JobKey key, String cron) throws SchedulerException {
        scheduler.scheduleJob(TriggerBuilder.newTrigger()
                .forJob(key)
                // However many firings a long run or a suspended machine has missed, one makes up for them.
                .withSchedule(CronScheduleBuilder.cronSchedule(Cron.parse(cron))
                        .withMisfireHandlingInstructionFireAndProceed())
                .build());
    }

    private TriggerKey runAfter(JobKey key, Duration delay) throws SchedulerException {
        Trigger trigger = TriggerBuilder.newTrigger()
                .forJob(key)
                .startAt(Date.from(Instant.now().plus(delay)))
                .withSchedule(SimpleScheduleBuilder.simpleSchedule().withMisfireHandlingInstructionFireNow())
                .build();
        scheduler.scheduleJob(trigger);
        return trigger.getKey();
    }

    /** Interrupts the tasks that are running, and waits a little for them. */
    @Override
    public void close() {
        try {
            synchronized (this) {
                stopping = true;
                working.forEach(Thread::interrupt);
                long endNs = System.nanoTime() + STOP_WAIT.toNanos();
                while (!working.isEmpty() && endNs - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(this, endNs - System.nanoTime());
                }
            }
            scheduler.shutdown(false);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (SchedulerException e) {
            throw new IllegalStateException(e);
        }
    }

    private synchronized boolean enter() {
        return !stopping && working.add(Thread.currentThread());
    }

    private synchronized void leave() {
        working.remove(Thread.currentThread());
        notifyAll();
    }

    private synchronized boolean stopping() {
        return stopping;
    }

    @DisallowConcurrentExecution
    private final class Runner implements Job {
        private final String name;
        private final Runnable work;
        private Duration delay = FIRST_RETRY;
        private @Nullable TriggerKey retry;

        Runner(String name, Runnable work) {
            this.name = name;
            this.work = work;
        }

        @Override
        public synchronized void execute(JobExecutionContext fired) {
            if (enter()) {
                try {
                    attempt(fired.getJobDetail().getKey());
                } catch (SchedulerException e) {
                    log.accept(name + ": cannot be scheduled again: " + e.getMessage());
                } finally {
                    leave();
                }
            }
        }

        private void attempt(JobKey key) throws SchedulerException {
            boolean wasFailing = retry != null;
            if (retry != null) {
                scheduler.unscheduleJob(retry);
                retry = null;
            }
            try {
                work.run();
                delay = FIRST_RETRY;
                if (wasFailing) {
                    log.accept(name + ": works again.");
                }
            } catch (RuntimeException | OutOfMemoryError e) {
                if (!stopping()) {
                    log.accept(name + ": " + explain(e) + "\nTrying again within " + delay.toSeconds() + " s.");
                    retry = runAfter(key, delay);
                    delay = Collections.min(List.of(delay.multipliedBy(2), LAST_RETRY));
                }
            }
        }
    }

    private static String explain(Throwable thrown) {
        if (thrown instanceof Failure || thrown instanceof BadValue) {
            return String.valueOf(thrown.getMessage());
        }
        if (thrown instanceof OutOfMemoryError) {
            return "out of memory. Allow more with GRIDTALLY_JAVA_OPTS=-Xmx4g.";
        }
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return "internal error. Please report it with these lines:\n"
                + trace.toString().replace('\t', ' ');
    }
}
