package org.gridtally.cli.collect;

import org.gridtally.cli.Feature;

/** Collection from a live Slurm, once or on a schedule. */
public final class CollectFeature implements Feature {}
