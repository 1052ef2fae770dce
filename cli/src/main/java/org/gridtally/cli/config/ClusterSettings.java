package org.gridtally.cli.config;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gridtally.core.Text;
import org.gridtally.core.settings.Section;
import org.gridtally.core.settings.Values;

/** What every feature knows of a {@code [[cluster]]}. Each reads its own further keys from the same table. */
public record ClusterSettings(String name, Optional<ZoneId> zone) {
    static List<ClusterSettings> readAll(Section root) {
        Map<String, ClusterSettings> clusters = new LinkedHashMap<>();
        for (Section table : root.tables("cluster")) {
            table.require("name");
            String name = table.value("name", Values::name).orElse("");
            if (clusters.put(name, new ClusterSettings(name, table.value("timezone", Values::zone))) != null
                    && !name.isEmpty()) {
                table.fault("name", Text.quoted(name) + " is the name of an earlier [[cluster]] too");
            }
        }
        return List.copyOf(clusters.values());
    }
}
