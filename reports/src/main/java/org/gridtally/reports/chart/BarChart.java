package org.gridtally.reports.chart;

import java.util.List;

/**
 * One horizontal bar for each of a few groups.
 *
 * @param caption what the lengths measure
 * @param fullLength the value that fills the width, shown as a track behind each bar; 0 to fit the longest bar
 */
public record BarChart(String title, String caption, double fullLength, List<Bar> bars) {
    /** @param label the value as people read it */
    public record Bar(String name, Colour colour, double value, String label) {}
}
