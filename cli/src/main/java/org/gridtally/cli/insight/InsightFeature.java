package org.gridtally.cli.insight;

import org.gridtally.cli.Feature;

/** A site manager's questions. */
public final class InsightFeature implements Feature {}
