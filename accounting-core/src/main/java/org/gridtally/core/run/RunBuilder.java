package org.gridtally.core.run;

import static org.gridtally.core.run.Run.UNKNOWN;

import org.gridtally.core.BadValue;
import org.gridtally.core.Text;
import org.gridtally.core.time.Days;

/**
 * Gathers what a record says and applies the rules that hold for every source. Whatever is not set is unknown. An
 * optional value that is out of range becomes unknown too, since it must not cost the run.
 */
public final class RunBuilder {
    /** Times are stored as 32 bits without sign, which last until 2106. */
    public static final long MAX_EPOCH_S = 0xFFFF_FFFFL;

    public static final long MAX_SPAN_S = 3660 * Days.SECONDS;
    public static final int MAX_CORES = 16_000_000;
    /** About 300,000 core years: far above any run, and low enough to add safely. */
    public static final long MAX_CORE_MS = 10_000_000_000_000_000L;

    private final Owner owner;
    private final JobId id;
    private final long startS;
    private final long endS;
    private boolean rawId;
    private long submitS = UNKNOWN;
    private long elapsedS = UNKNOWN;
    private long cpuMs = UNKNOWN;
    private long allocatedCores = UNKNOWN;
    private int requestedCores = UNKNOWN;
    private int gpus = UNKNOWN;
    private int nodeCount = UNKNOWN;
    private String nodes = "";
    private long memoryMib = UNKNOWN;
    private long peakMemoryKib = UNKNOWN;
    private long timeLimitS = UNKNOWN;
    private long energyJ = UNKNOWN;
    private State state = State.UNKNOWN;
    private int exitCode = UNKNOWN;
    private int exitSignal = UNKNOWN;
    private String name = "";

    public RunBuilder(Owner owner, JobId id, long startS, long endS) {
        this.owner = owner;
        this.id = id;
        this.startS = startS;
        this.endS = endS;
    }

    public RunBuilder rawId(boolean value) {
        rawId = value;
        return this;
    }

    public RunBuilder submitS(long value) {
        submitS = within(value, 1, endS);
        return this;
    }

    public RunBuilder elapsedS(long value) {
        elapsedS = Math.max(value, UNKNOWN);
        return this;
    }

    /** Slurm prints zero for CPU time that it did not measure, so there zero is unknown. */
    public RunBuilder cpuMs(long value) {
        cpuMs = value < 0 || (value == 0 && owner.batchSystem() == BatchSystem.SLURM) ? UNKNOWN : value;
        return this;
    }

    public RunBuilder allocatedCores(long value) {
        allocatedCores = value > 0 ? value : UNKNOWN;
        return this;
    }

    public RunBuilder requestedCores(long value) {
        requestedCores = (int) within(value, 1, MAX_CORES);
        return this;
    }

    public RunBuilder gpus(long value) {
        gpus = (int) within(value, 0, 1_000_000);
        return this;
    }

    public RunBuilder nodeCount(long value) {
        nodeCount = (int) within(value, 1, HostList.MAX_HOSTS);
        return this;
    }

    /** Takes a list that {@link HostList#count} has accepted. */
    public RunBuilder nodes(String hostList) {
        nodes = hostList;
        return this;
    }

    public RunBuilder memoryMib(long value) {
        memoryMib = within(value, 1, Integer.MAX_VALUE);
        return this;
    }

    public RunBuilder peakMemoryKib(long value) {
        peakMemoryKib = within(value, 1, 1024L * Integer.MAX_VALUE);
        return this;
    }

    public RunBuilder timeLimitS(long value) {
        timeLimitS = within(value, 1, Integer.MAX_VALUE);
        return this;
    }

    /** Slurm prints zero where no energy plugin runs, so zero is unknown. */
    public RunBuilder energyJ(long value) {
        energyJ = within(value, 1, 1_000_000_000_000_000L);
        return this;
    }

    public RunBuilder state(State value) {
        state = value;
        return this;
    }

    /** Torque's own codes are negative, and one of them is {@link Run#UNKNOWN}: the signal tells them apart. */
    public RunBuilder exit(long code, long signal) {
        boolean valid = code >= Short.MIN_VALUE && code <= Short.MAX_VALUE && signal >= 0 && signal <= 255;
        exitCode = valid ? (int) code : UNKNOWN;
        exitSignal = valid ? (int) signal : UNKNOWN;
        return this;
    }

    public RunBuilder name(String value) {
        name = Text.storable(value);
        return this;
    }

    /** @throws BadValue if the times or cores cannot be those of a run */
    public Run build() {
        if (startS <= 0 || endS > MAX_EPOCH_S) {
            throw new BadValue("the start or the end is not between 1970 and 2106");
        }
        if (endS < startS) {
            throw new BadValue("the end is " + (startS - endS) + " s before the start");
        }
        if (endS - startS > MAX_SPAN_S || elapsedS > MAX_SPAN_S) {
            throw new BadValue("the run lasts more than ten years");
        }
        if (allocatedCores > MAX_CORES) {
            throw new BadValue(allocatedCores + " cores is above the limit of " + MAX_CORES);
        }
        boolean submittedLater = submitS > startS;
        boolean resized = submittedLater && owner.batchSystem() == BatchSystem.SLURM;
        Run run = new Run(
                owner,
                id,
                rawId,
                submittedLater && !resized ? UNKNOWN : submitS,
                startS,
                endS,
                elapsedS,
                cpuMs,
                (int) allocatedCores,
                requestedCores,
                gpus,
                nodeCount,
                nodes,
                memoryMib,
                peakMemoryKib,
                timeLimitS,
                energyJ,
                state,
                exitCode,
                exitSignal,
                name);
        if (run.coreMs() > MAX_CORE_MS || cpuMs > MAX_CORE_MS) {
            throw new BadValue("the CPU or core time is above 300,000 years");
        }
        // After a resize, Slurm's next record has a new Submit but the original Start.
        return resized ? run.continuedAt(submitS) : run;
    }

    private static long within(long value, long least, long most) {
        return value >= least && value <= most ? value : UNKNOWN;
    }
}
