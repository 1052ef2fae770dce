package org.gridtally.cli.grafana;

import java.util.List;
import org.gridtally.cli.Feature;

/** Setting up Grafana and its database accounts. */
public final class GrafanaFeature implements Feature {
    @Override
    public List<Verb> commands() {
        return List.of(new Verb("grafana", GrafanaCommand.class));
    }
}
