package org.gridtally.core.insight;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.gridtally.core.UsageFailure;
import org.gridtally.core.settings.Section;

/**
 * The configuration that no stored total depends on. A kind that the file does not give is absent, and the stored entries
 * apply; {@code pledge = []} gives none.
 */
public record SiteSettings(
        Optional<List<Pledge>> pledges,
        Optional<List<Price>> prices,
        Optional<List<ShareTarget>> shares,
        Optional<List<Capacity>> capacities) {
    /** Leaves all to the stored entries. */
    public static final SiteSettings NONE =
            new SiteSettings(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());

    private static final int MAX_ENTRIES = 2000;

    /** Faults are noted in the section. */
    public static SiteSettings read(Section root) {
        return new SiteSettings(
                entries(root, "pledge", Pledge::readAll),
                entries(root, "price", Price::readAll),
                entries(root, "share", ShareTarget::readAll),
                entries(root, "capacity", Capacity::readAll));
    }

    /** The one kind of entry with this key in the configuration, if there is such a kind. */
    public SiteSettings only(String key) {
        return new SiteSettings(
                key.equals("pledge") ? pledges : Optional.empty(),
                key.equals("price") ? prices : Optional.empty(),
                key.equals("share") ? shares : Optional.empty(),
                key.equals("capacity") ? capacities : Optional.empty());
    }

    public boolean givesNothing() {
        return pledges.isEmpty() && prices.isEmpty() && shares.isEmpty() && capacities.isEmpty();
    }

    private static <T> Optional<List<T>> entries(Section root, String key, Function<List<Section>, List<T>> reader) {
        if (!root.has(key)) {
            return Optional.empty();
        }
        List<Section> tables = root.tables(key);
        if (tables.size() > MAX_ENTRIES) {
            throw new UsageFailure(
                    "The configuration has more than " + MAX_ENTRIES + " [[" + key + "]] entries, which is the limit.");
        }
        return Optional.of(reader.apply(tables));
    }
}
