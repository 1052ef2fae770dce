package org.gridtally.cli.legacy;

import org.gridtally.cli.Feature;

/** Torque logs, and the text reports of old accounting systems. */
public final class LegacyFeature implements Feature {}
