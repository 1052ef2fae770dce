package org.gridtally.core.run;

import org.gridtally.core.time.Days;

/**
 * One allocation that started and has ended: the unit of accounting. Times are epoch seconds. A number that the input
 * did not give is {@link #UNKNOWN}, and such text is empty. Readers make runs through {@link RunBuilder}.
 *
 * @param rawId the input had JobIDRaw alone, so an array task may be going by a number of its own
 * @param elapsedS time run, without suspension, as reported; accounting uses {@link #wallS()}
 * @param cpuMs CPU time really used
 * @param allocatedCores as reported; accounting uses {@link #cores()}
 * @param nodes a Slurm host list
 * @param memoryMib memory allocated to the whole run
 * @param peakMemoryKib the largest resident set that was reported
 * @param exitSignal the signal that ended the run, or 0
 */
public record Run(
        Owner owner,
        JobId id,
        boolean rawId,
        long submitS,
        long startS,
        long endS,
        long elapsedS,
        long cpuMs,
        int allocatedCores,
        int requestedCores,
        int gpus,
        int nodeCount,
        String nodes,
        long memoryMib,
        long peakMemoryKib,
        long timeLimitS,
        long energyJ,
        State state,
        int exitCode,
        int exitSignal,
        String name) {

    public static final int UNKNOWN = -1;

    public String cluster() {
        return owner.cluster();
    }

    /** Wallclock: not multiplied by cores. */
    public long wallS() {
        return elapsedS == UNKNOWN ? endS - startS : elapsedS;
    }

    /** The cores allocated, else those requested, else one. */
    public int cores() {
        return allocatedCores != UNKNOWN ? allocatedCores : Math.max(1, requestedCores);
    }

    public long coreMs() {
        return wallS() * 1000 * cores();
    }

    public boolean cpuMeasured() {
        return cpuMs != UNKNOWN;
    }

    /** Core time asked for and left unused. Cores that Slurm added to a request are not the user's waste. */
    public long idleCoreMs() {
        int asked = requestedCores > 0 ? Math.min(requestedCores, cores()) : cores();
        return cpuMeasured() ? Math.max(0, wallS() * 1000 * asked - cpuMs) : 0;
    }

    /** Time from submission to start. */
    public long waitS() {
        return submitS == UNKNOWN ? UNKNOWN : startS - submitS;
    }

    /** The UTC day of the end, as days since 1970. */
    public int endDay() {
        return Days.ofEpochS(endS);
    }

    /** The same as {@code equals}, but fast from the first call. */
    public boolean sameAs(Run other) {
        return Sightings.same(this, other);
    }

    /** What is left of this run from a later start on: the part after a resize. */
    Run continuedAt(long laterStartS) {
        return new Run(
                owner,
                id,
                rawId,
                submitS,
                laterStartS,
                endS,
                elapsedS == UNKNOWN ? UNKNOWN : Math.max(0, elapsedS - (laterStartS - startS)),
                cpuMs,
                allocatedCores,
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
    }
}
