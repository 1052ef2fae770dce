package org.gridtally.core.identity;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.gridtally.core.run.JobHistory;
import org.gridtally.core.run.JobId;
import org.gridtally.core.run.Run;

/** What a batch of records does to the runs that are already known. */
public final class Changes {
    /** Ends this far before a batch's first start cannot matter to it, so they need not be looked up. */
    public static final long REACH_S = Twins.MAX_SHIFT_S + 3600;

    private final List<Run> removed = new ArrayList<>();
    private final List<Run> added = new ArrayList<>();
    private final long[] outcomes = new long[JobHistory.Outcome.values().length];
    private final boolean refuseTwins;

    private Changes(boolean refuseTwins) {
        this.refuseTwins = refuseTwins;
    }

    /** Puts records in order of id. Those of one id keep their order, since the last one wins. */
    public static void sort(List<Run> records) {
        records.sort((a, b) -> a.id().compareTo(b.id()));
    }

    /**
     * @param records as {@link #sort} leaves them
     * @param known the runs of an id, in every cluster
     * @throws WouldCountTwice if twins are refused and one is found
     */
    public static Changes of(List<Run> records, Function<JobId, List<Run>> known, boolean refuseTwins) {
        Changes changes = new Changes(refuseTwins);
        for (int from = 0, to; from < records.size(); from = to) {
            Run first = records.get(from);
            to = from + 1;
            while (to < records.size() && records.get(to).id().equals(first.id())) {
                to++;
            }
            List<Run> before = known.apply(first.id());
            // The first two cases are nearly all there are, and need no history.
            if (to == from + 1 && before.isEmpty()) {
                changes.added.add(first);
                changes.outcomes[JobHistory.Outcome.NEW.ordinal()]++;
            } else if (to == from + 1 && before.size() == 1 && first.sameAs(before.get(0))) {
                changes.outcomes[JobHistory.Outcome.UNCHANGED.ordinal()]++;
            } else {
                changes.reconcile(records.subList(from, to), before);
            }
        }
        return changes;
    }

    /** Known runs that were corrected: the very objects that were given. */
    public List<Run> removed() {
        return removed;
    }

    /** New runs and the corrected forms of known ones, in order of id. */
    public List<Run> added() {
        return added;
    }

    /** The number of records that had an outcome. */
    public long count(JobHistory.Outcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    private void reconcile(List<Run> records, List<Run> before) {
        Map<String, JobHistory> clusters = new LinkedHashMap<>();
        for (Run record : records) {
            JobHistory history = clusters.computeIfAbsent(
                    record.cluster(),
                    cluster -> new JobHistory(before.stream()
                            .filter(run -> run.cluster().equals(cluster))
                            .toList()));
            outcomes[history.add(record).ordinal()]++;
        }
        List<Run> after = new ArrayList<>();
        clusters.values().forEach(history -> after.addAll(history.runs()));
        before.stream().filter(run -> !clusters.containsKey(run.cluster())).forEach(after::add);
        List<Run> fresh = missingFrom(before, after);
        if (refuseTwins && after.size() > Math.max(1, before.size())) {
            Twins.refuse(fresh, after);
        }
        added.addAll(fresh);
        removed.addAll(missingFrom(after, before));
    }

    private static List<Run> missingFrom(List<Run> others, List<Run> runs) {
        Set<Run> objects = Collections.newSetFromMap(new IdentityHashMap<>(others.size()));
        objects.addAll(others);
        return runs.stream().filter(run -> !objects.contains(run)).toList();
    }
}
