package org.gridtally.cli.grafana;

import org.gridtally.cli.Feature;

/** Setting up Grafana and its database accounts. */
public final class GrafanaFeature implements Feature {}
