package org.gridtally.core.legacy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.gridtally.core.Text;
import org.gridtally.core.identity.WouldCountTwice;
import org.gridtally.core.run.Owner;

/**
 * One table of an old accounting system: totals for some days, with no jobs behind them.
 *
 * @param source the file that held it
 * @param resolutionMs what the last printed digit of its times is worth
 */
public record LegacyReport(String source, Slot slot, long resolutionMs, List<LegacyRow> rows) {
    /** What tells reports of the same days apart: one corrects another only if these are equal. */
    record Edition(Slot slot, int detail, String partition) {}

    public LegacyReport {
        source = Text.storable(source);
        rows = List.copyOf(rows);
    }

    public long jobs() {
        return rows.stream().mapToLong(LegacyRow::jobs).sum();
    }

    /** Whether the two are tables of the same days, by the same keys. */
    public boolean sameEdition(LegacyReport other) {
        return edition().equals(other.edition());
    }

    /**
     * The reports that are not known yet. Reading a folder again adds nothing, even if it holds a report and its
     * correction.
     *
     * @param known in the order of their import
     * @throws WouldCountTwice if twins are refused and one is known under another cluster
     */
    public static List<LegacyReport> fresh(List<LegacyReport> known, List<LegacyReport> read, boolean refuseTwins) {
        if (refuseTwins) {
            refuseTwins(known, read);
        }
        Map<Edition, LegacyReport> before = latest(known);
        Map<Edition, LegacyReport> after = latest(read);
        Set<List<Object>> seen = new HashSet<>();
        List<LegacyReport> fresh = new ArrayList<>();
        for (int i = read.size() - 1; i >= 0; i--) {
            LegacyReport report = read.get(i);
            Edition edition = report.edition();
            LegacyReport stored = before.get(edition);
            boolean changes = stored == null
                    || !stored.content()
                            .equals(Objects.requireNonNull(after.get(edition)).content());
            if (changes && seen.add(List.of(edition, report.content()))) {
                fresh.add(report);
            }
        }
        Collections.reverse(fresh);
        return fresh;
    }

    static Map<Edition, LegacyReport> latest(List<LegacyReport> reports) {
        Map<Edition, LegacyReport> latest = new LinkedHashMap<>();
        reports.forEach(report -> latest.put(report.edition(), report));
        return latest;
    }

    /** Groups and accounts say more about the VO than users do, and both together say most. */
    Edition edition() {
        int detail = 0;
        Set<String> partitions = new HashSet<>();
        for (LegacyRow row : rows) {
            Owner owner = row.owner();
            detail |= (owner.group().isEmpty() ? 0 : 4)
                    | (owner.account().isEmpty() ? 0 : 2)
                    | (owner.user().isEmpty() ? 0 : 1);
            partitions.add(owner.partition());
        }
        return new Edition(
                slot, detail, partitions.size() == 1 ? partitions.iterator().next() : "");
    }

    private List<Object> content() {
        return List.of(
                slot.days(),
                rows.stream()
                        .map(LegacyRow::content)
                        .collect(Collectors.groupingBy(row -> row, Collectors.counting())));
    }

    private static void refuseTwins(List<LegacyReport> known, List<LegacyReport> read) {
        Map<List<Object>, LegacyReport> byContent = new HashMap<>();
        Set<List<Object>> accepted = new HashSet<>();
        for (LegacyReport report : known) {
            byContent.put(report.content(), report);
            accepted.add(List.of(report.slot, report.content()));
        }
        for (LegacyReport report : read) {
            LegacyReport twin = byContent.putIfAbsent(report.content(), report);
            if (twin != null
                    && report.jobs() > 0
                    && !twin.slot.equals(report.slot)
                    && !accepted.contains(List.of(report.slot, report.content()))) {
                throw new WouldCountTwice(
                        report.source + ": the report would count twice. It matches " + twin.source
                                + ", which is known under cluster " + Text.quoted(twin.slot.cluster())
                                + " and batch system "
                                + twin.slot.batchSystem().key()
                                + ".\nIf that is right, give the same --cluster and batch_system."
                                + " If it is wrong, take it out with 'gridtally remove'. If they really are different reports, give --distinct.");
            }
        }
    }
}
