package org.gridtally.cli.egi;

import org.gridtally.cli.Feature;

/** The export to EGI, and the cross-check with it. */
public final class EgiFeature implements Feature {}
