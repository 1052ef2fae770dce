package org.gridtally.core.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The runs of one job id in one cluster, and the rules that say which records are the same run. */
public final class JobHistory {
    /** What a record did to the history. */
    public enum Outcome {
        NEW,
        CORRECTED,
        UNCHANGED
    }

    // Maps, because a scrontab entry keeps its id over thousands of runs.
    private final NavigableMap<Long, Run> byStart = new TreeMap<>();
    private final Map<Long, Run> lastingByEnd = new HashMap<>();

    public JobHistory(List<Run> known) {
        known.forEach(this::put);
    }

    /** In order of start. A run that no record has changed is still the same object. */
    public List<Run> runs() {
        return new ArrayList<>(byStart.values());
    }

    public Outcome add(Run record) {
        Run sameEnd = withSameEnd(record);
        if (sameEnd != null) {
            return correct(sameEnd, record);
        }
        Run sameStart = byStart.get(record.startS());
        if (sameStart == null) {
            put(record);
            return Outcome.NEW;
        }
        if (continues(record, sameStart)) {
            return add(record.continuedAt(resizedUntil(sameStart, record)));
        }
        if (continues(sameStart, record)) {
            remove(sameStart);
            put(record);
            add(sameStart.continuedAt(record.endS()));
            return Outcome.NEW;
        }
        return correct(sameStart, record);
    }

    private Outcome correct(Run known, Run record) {
        Run merged = Sightings.merge(known, record);
        if (Sightings.same(known, merged)) {
            return Outcome.UNCHANGED;
        }
        // A later start may be another run's start, which only add() can settle.
        remove(known);
        add(merged);
        return Outcome.CORRECTED;
    }

    /** Of two records with one Start, the one that outlasts a resize is the part after it. */
    private static boolean continues(Run later, Run resized) {
        return resized.state() == State.RESIZING && resized.endS() > resized.startS() && later.endS() > resized.endS();
    }

    private long resizedUntil(Run first, Run later) {
        long endS = first.endS();
        for (Run next = byStart.get(endS); next != null && continues(later, next); next = byStart.get(endS)) {
            endS = next.endS();
        }
        return endS;
    }

    private @Nullable Run withSameEnd(Run record) {
        Run lasting = lastingByEnd.get(record.endS());
        Run instant = byStart.get(record.endS());
        instant = instant != null && instant.endS() == record.endS() ? instant : null;
        // A job can end in the second that it was resized or requeued in; that must not erase the run before.
        if (record.startS() == record.endS()) {
            return instant != null || (lasting != null && lasting.state().continues()) ? instant : lasting;
        }
        return lasting != null || record.state().continues() ? lasting : instant;
    }

    private void put(Run run) {
        byStart.put(run.startS(), run);
        if (run.endS() > run.startS()) {
            lastingByEnd.put(run.endS(), run);
        }
    }

    private void remove(Run run) {
        byStart.remove(run.startS());
        if (run.endS() > run.startS()) {
            lastingByEnd.remove(run.endS());
        }
    }
}
