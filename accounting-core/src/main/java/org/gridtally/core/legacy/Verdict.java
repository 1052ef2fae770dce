package org.gridtally.core.legacy;

import org.gridtally.core.Text;

/**
 * Whether a report counts, and why.
 *
 * @param reason empty if no other source has any of its days
 */
public record Verdict(String source, Slot slot, long jobs, long resolutionMs, boolean counts, String reason) {
    Verdict(LegacyReport report, boolean counts, String reason) {
        this(report.source(), report.slot(), report.jobs(), report.resolutionMs(), counts, reason);
    }

    @Override
    public String toString() {
        return "Legacy report " + source + " (" + slot.cluster() + ", " + slot.label() + ", "
                + Text.counted(jobs, "job") + (counts ? ") counts" : ") is not counted")
                + (reason.isEmpty() ? "." : ": " + reason + ".");
    }
}
