package org.gridtally.core.legacy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.gridtally.core.Text;
import org.gridtally.core.rules.Resolver;
import org.gridtally.core.time.DayRange;

/**
 * Chooses between reports and logs of the same days, so that no day is counted twice: the finest source that covers
 * the whole of a report's days wins. The order of import matters only where one report corrects another.
 */
public final class Precedence {
    /** The reports that speak for some days (one, or one for each partition), with the shorter ones within them. */
    private static final class Node {
        final Slot slot;
        final List<LegacyReport> reports;
        final NavigableMap<LocalDate, Node> within = new TreeMap<>();
        boolean counts;

        Node(Slot slot, List<LegacyReport> reports) {
            this.slot = slot;
            this.reports = reports;
        }

        long jobs() {
            return reports.stream().mapToLong(LegacyReport::jobs).sum();
        }
    }

    /** The reports that count within some days, and the logs of the days between them. */
    private record Finer(List<Node> reports, List<Slot> logStretches, long logJobs, long logDays) {
        long jobs() {
            return logJobs + reports.stream().mapToLong(Node::jobs).sum();
        }

        long days() {
            return logDays
                    + reports.stream().mapToLong(node -> node.slot.dayCount()).sum();
        }

        @Override
        public String toString() {
            String finer = Text.counted(reports.size(), "finer report");
            return reports.isEmpty() ? "the logs" : logDays == 0 ? finer : "the logs and " + finer;
        }
    }

    private final Logs logs;
    private final List<Verdict> verdicts = new ArrayList<>();
    private final Map<Node, Finer> winners = new LinkedHashMap<>();

    /** @param reports in the order of their import */
    public Precedence(List<LegacyReport> reports, Logs logs) {
        this.logs = logs;
        Map<Slot, List<LegacyReport>> bySlot = reports.stream()
                .collect(Collectors.groupingBy(LegacyReport::slot, LinkedHashMap::new, Collectors.toList()));
        Map<Slot, Node> roots = new LinkedHashMap<>();
        bySlot.keySet().stream()
                .sorted(Slot.LONGEST_FIRST)
                .forEach(slot -> place(
                        roots.computeIfAbsent(slot.on(DayRange.ALL), all -> new Node(all, List.of())),
                        new Node(slot, best(Objects.requireNonNull(bySlot.get(slot))))));
        for (Node root : roots.values()) {
            DayRange span = root.within
                    .firstEntry()
                    .getValue()
                    .slot
                    .days()
                    .span(root.within.lastEntry().getValue().slot.days());
            decideWithin(root, logs.jobsByDay(root.slot.on(span)));
        }
        verdicts.sort(Comparator.comparing((Verdict verdict) -> verdict.slot().cluster())
                .thenComparing(verdict -> verdict.slot().days().first())
                .thenComparing(Verdict::slot, Slot.LONGEST_FIRST));
    }

    /** One for each report, by cluster and first day. */
    public List<Verdict> verdicts() {
        return List.copyOf(verdicts);
    }

    /** What the reports that count add to the rollups. */
    public List<RollupEntry> entries(Resolver resolver) {
        List<RollupEntry> entries = new ArrayList<>();
        winners.forEach((node, beaten) -> {
            entries.addAll(own(node, resolver));
            Map<List<Object>, RollupEntry> offsets = new LinkedHashMap<>();
            Consumer<RollupEntry> cancel = entry -> offsets.merge(
                    List.of(entry.kind(), entry.owner(), entry.vo()), entry.cancelledIn(node.slot), Precedence::sum);
            beaten.reports.forEach(finer -> own(finer, resolver).forEach(cancel));
            beaten.logStretches.forEach(stretch -> logs.forEach(
                    stretch,
                    (owner, vo, ended) -> cancel.accept(
                            new RollupEntry(stretch, RollupEntry.Kind.LOGS, owner, vo, ended, LegacyShare.NONE))));
            offsets.values().stream().filter(entry -> !entry.sums().isZero()).forEach(entries::add);
        });
        return entries;
    }

    private static List<RollupEntry> own(Node node, Resolver resolver) {
        return node.reports.stream()
                .flatMap(report -> report.rows().stream())
                .map(row -> row.counted(node.slot.days(), resolver))
                .toList();
    }

    private static RollupEntry sum(RollupEntry a, RollupEntry b) {
        a.sums().add(b.sums());
        return new RollupEntry(
                a.slot(), a.kind(), a.owner(), a.vo(), a.sums(), a.share().plus(b.share()));
    }

    /** Of reports for the very same days: the most detailed, as last corrected. Those of single partitions add up. */
    private List<LegacyReport> best(List<LegacyReport> rivals) {
        Map<LegacyReport.Edition, LegacyReport> latest = LegacyReport.latest(rivals);
        Map<String, LegacyReport> byPartition = new TreeMap<>();
        latest.keySet().stream()
                .sorted(Comparator.comparingInt(LegacyReport.Edition::detail))
                .forEach(edition -> byPartition.put(edition.partition(), Objects.requireNonNull(latest.get(edition))));
        LegacyReport whole = byPartition.get("");
        List<LegacyReport> best = whole != null ? List.of(whole) : List.copyOf(byPartition.values());
        List<LegacyReport> others = new ArrayList<>(rivals);
        best.forEach(winner -> others.remove(others.lastIndexOf(winner)));
        for (LegacyReport other : others) {
            LegacyReport winner = whole != null
                    ? whole
                    : Objects.requireNonNull(byPartition.get(other.edition().partition()));
            verdicts.add(new Verdict(
                    other,
                    false,
                    winner.sameEdition(other)
                            ? winner.source() + ", imported later, replaces it"
                            : winner.source() + " tells more about the same days"));
        }
        return best;
    }

    /** Longer reports are placed first. One that crosses the edge of another can be neither added to it nor split. */
    private void place(Node root, Node node) {
        DayRange days = node.slot.days();
        Node parent = root;
        while (true) {
            Map.Entry<LocalDate, Node> before = parent.within.floorEntry(days.last());
            if (before == null || !before.getValue().slot.overlaps(days)) {
                parent.within.put(days.first(), node);
                return;
            }
            parent = before.getValue();
            if (!node.slot.liesIn(parent.slot.days())) {
                judge(
                        node,
                        false,
                        "it shares only some days with " + parent.reports.get(0).source() + " (" + parent.slot.label()
                                + "), and cannot be split");
                return;
            }
        }
    }

    private void decideWithin(Node parent, NavigableMap<LocalDate, Long> jobsByDay) {
        for (Node node : parent.within.values()) {
            decideWithin(node, jobsByDay);
            Finer finer = finer(node, jobsByDay);
            // A day with no run may be a lost log or an idle day. Only the number of jobs can tell which.
            boolean covered = finer.days() == node.slot.dayCount() || (finer.days() > 0 && finer.jobs() >= node.jobs());
            String found = Text.counted(finer.jobs(), "job") + " on " + finer.days() + " of its "
                    + Text.counted(node.slot.dayCount(), "day");
            node.counts = !covered;
            if (covered) {
                judge(node, false, "it is covered by " + finer + ", with " + found);
            } else {
                winners.put(node, finer);
                judge(node, true, finer.days() == 0 ? "" : "it takes the place of " + finer + ", with only " + found);
            }
        }
    }

    private static Finer finer(Node node, NavigableMap<LocalDate, Long> jobsByDay) {
        List<Node> reports = new ArrayList<>();
        addCounting(node, reports);
        List<DayRange> gaps = new ArrayList<>();
        LocalDate next = node.slot.days().first();
        for (Node report : reports) {
            gaps.add(new DayRange(next, report.slot.days().first().minusDays(1)));
            next = report.slot.days().last().plusDays(1);
        }
        gaps.add(new DayRange(next, node.slot.days().last()));
        List<Slot> stretches = new ArrayList<>();
        long jobs = 0;
        long days = 0;
        for (DayRange gap : gaps) {
            Map<LocalDate, Long> logged =
                    gap.isEmpty() ? Map.of() : jobsByDay.subMap(gap.first(), true, gap.last(), true);
            if (!logged.isEmpty()) {
                stretches.add(node.slot.on(gap));
                jobs += logged.values().stream().mapToLong(Long::longValue).sum();
                days += logged.size();
            }
        }
        return new Finer(reports, stretches, jobs, days);
    }

    /** The outermost reports that count, in order of their days. */
    private static void addCounting(Node parent, List<Node> found) {
        for (Node node : parent.within.values()) {
            if (node.counts) {
                found.add(node);
            } else {
                addCounting(node, found);
            }
        }
    }

    private void judge(Node node, boolean counts, String reason) {
        node.reports.forEach(report -> verdicts.add(new Verdict(report, counts, reason)));
    }
}
