package org.gridtally.reports.chart;

import java.util.List;

/**
 * Measurements over time, all in one unit.
 *
 * @param unit as it is shown on the axis
 */
public record LineChart(String title, String unit, List<Line> lines) {
    public record Line(String name, List<Point> points) {}

    public record Point(long epochS, double value) {}
}
