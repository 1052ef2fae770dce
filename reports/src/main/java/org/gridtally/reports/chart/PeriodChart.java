package org.gridtally.reports.chart;

import java.util.List;

/**
 * Values for each of a row of periods, such as months.
 *
 * @param periods their labels, with none skipped
 */
public record PeriodChart(String title, String unit, Shape shape, List<String> periods, List<Series> series) {
    public enum Shape {
        STACKED_BARS,
        LINES
    }

    /** @param values one for each period; NaN where it is unknown */
    public record Series(String name, Colour colour, List<Double> values) {}
}
