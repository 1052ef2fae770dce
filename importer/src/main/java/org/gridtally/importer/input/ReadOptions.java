package org.gridtally.importer.input;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.gridtally.core.legacy.Layout;

/**
 * What the user said about input that does not say it itself.
 *
 * @param defaultCluster the cluster of input that names none; it fails if there are several to choose from, so ask
 *     only when needed
 * @param zoneOfCluster the zone given by option or setting, if any
 * @param fields sacct's format list, for input with no header; empty if not given
 * @param layouts how to read a site's own legacy reports
 */
public record ReadOptions(
        Supplier<String> defaultCluster,
        Function<String, Optional<ZoneId>> zoneOfCluster,
        List<String> fields,
        Layout.All layouts) {
    public ReadOptions(
            Supplier<String> defaultCluster, Function<String, Optional<ZoneId>> zoneOfCluster, List<String> fields) {
        this(defaultCluster, zoneOfCluster, fields, Layout.All.NONE);
    }

    /** Options for one cluster in one zone. */
    public static ReadOptions of(String cluster, ZoneId zone) {
        return new ReadOptions(() -> cluster, name -> Optional.of(zone), List.of());
    }
}
