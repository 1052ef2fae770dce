package org.gridtally.reports.html;

import java.util.List;
import org.gridtally.core.Text;
import org.gridtally.reports.chart.BarChart;

/** A bar chart as its template needs it. */
record BarsView(String title, String caption, boolean tracks, List<Row> bars) {
    record Row(String name, String colour, double percent, String label) {}

    static BarsView of(BarChart chart) {
        double full = chart.bars().stream().mapToDouble(BarChart.Bar::value).reduce(chart.fullLength(), Math::max);
        return new BarsView(
                Text.printable(chart.title()),
                Text.printable(chart.caption()),
                chart.fullLength() > 0,
                chart.bars().stream()
                        .map(bar -> new Row(
                                Text.printable(bar.name()),
                                bar.colour().hex(),
                                full > 0 ? Plot.tenths(100 * bar.value() / full) : 0,
                                Text.printable(bar.label())))
                        .toList());
    }
}
