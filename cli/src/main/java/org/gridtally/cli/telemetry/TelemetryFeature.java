package org.gridtally.cli.telemetry;

import org.gridtally.cli.Feature;

/** Node and payload measurements. */
public final class TelemetryFeature implements Feature {}
