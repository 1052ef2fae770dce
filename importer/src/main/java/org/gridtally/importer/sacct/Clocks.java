package org.gridtally.importer.sacct;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.gridtally.importer.input.ReadOptions;
import org.gridtally.importer.input.RunSink;
import org.gridtally.importer.sacct.value.ZoneClock;

/** The clock of each cluster in one input. Each is named in a note when it is first needed. */
final class Clocks {
    /** Bounds the memory that a damaged Cluster column can take. */
    private static final int MAX_CLUSTERS = 1000;

    private final ReadOptions options;
    private final RunSink sink;
    private final Optional<ZoneId> layoutZone;
    private final Map<String, ZoneClock> byCluster = new HashMap<>();
    private final Map<ZoneId, ZoneClock> byZone = new HashMap<>();

    Clocks(ReadOptions options, Optional<ZoneId> layoutZone, RunSink sink) {
        this.options = options;
        this.layoutZone = layoutZone;
        this.sink = sink;
    }

    ZoneClock of(String cluster) {
        ZoneClock clock = byCluster.get(cluster);
        if (clock == null) {
            clock = find(cluster);
            if (byCluster.size() < MAX_CLUSTERS) {
                byCluster.put(cluster, clock);
            }
        }
        return clock;
    }

    private ZoneClock find(String cluster) {
        Optional<ZoneId> given = options.zoneOfCluster().apply(cluster);
        ZoneId zone =
                given.isPresent() ? given.get() : layoutZone.isPresent() ? layoutZone.get() : ZoneId.systemDefault();
        ZoneClock clock = byZone.get(zone);
        if (clock == null) {
            clock = new ZoneClock(zone);
            byZone.put(zone, clock);
            String source = layoutZone.isPresent() ? "as Open XDMoD saves them" : "this machine's zone";
            sink.note("times with no zone were read as " + (zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId())
                    + (given.isPresent() ? "" : ", " + source + "; --timezone gives another"));
        }
        return clock;
    }
}
