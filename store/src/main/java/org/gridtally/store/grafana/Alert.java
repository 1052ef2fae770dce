package org.gridtally.store.grafana;

import java.util.List;

/**
 * An alert rule. Its query gives a label or two and one number for each thing watched.
 *
 * @param above the alert fires for the rows whose number is above this
 */
public record Alert(String uid, String title, String summary, String sql, double above) {
    public static final List<Alert> ALL = List.of();

    PanelQuery query() {
        return new PanelQuery(Audience.PUBLIC, "alerts", title, sql, false);
    }
}
