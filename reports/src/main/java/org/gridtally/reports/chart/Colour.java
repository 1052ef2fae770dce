package org.gridtally.reports.chart;

import java.util.List;

/** A place in the palette, so that a group looks the same in every chart of a page. */
public record Colour(String hex) {
    /** For whatever is lumped together. */
    public static final Colour OTHER = new Colour("#b4bcc6");

    /** For the whole, which is none of the groups. */
    public static final Colour INK = new Colour("#1c2733");

    /** Neighbours differ in lightness too, so that a stack can still be read when printed in grey. */
    private static final List<String> PALETTE =
            List.of("#27588f", "#eba23f", "#2a8c7c", "#e58b84", "#6a4c9c", "#86bde0", "#8d5a3b", "#b5c95c");

    public static final int DISTINCT = PALETTE.size();

    public static Colour of(int rank) {
        return new Colour(PALETTE.get(rank % DISTINCT));
    }
}
