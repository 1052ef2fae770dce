package org.gridtally.reports.html;

import com.github.mustachejava.DefaultMustacheFactory;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.gridtally.core.Text;
import org.gridtally.reports.chart.BarChart;
import org.gridtally.reports.chart.LineChart;
import org.gridtally.reports.chart.PeriodChart;
import org.gridtally.reports.table.Table;

/**
 * One self-contained HTML page: no script, and nothing to fetch. Parts appear in the order in which they are added.
 * All text is plain text, which the templates escape.
 */
public final class Page {
    /** A figure in large type, with a remark under it that may be empty. */
    public record Headline(String label, String value, String remark) {}

    private final List<String> titleLines;
    private final List<Map<String, Object>> parts = new ArrayList<>();

    /** @param title its further lines stand under it in small type */
    public Page(String title) {
        titleLines = lines(title.isBlank() ? "gridtally" : title);
    }

    /** A page of one table, under the table's title. */
    public static Page of(Table table) {
        return new Page(table.title()).table(table.titled(""));
    }

    public Page headlines(List<Headline> headlines) {
        return add(
                "headlines",
                Map.of(
                        "items",
                        headlines.stream()
                                .map(figure -> new Headline(
                                        Text.printable(figure.label),
                                        Text.printable(figure.value),
                                        Text.printable(figure.remark)))
                                .toList()));
    }

    public Page heading(String text) {
        return add("heading", Text.printable(text));
    }

    public Page paragraph(String text) {
        return add("paragraph", Text.printable(text));
    }

    /** A paragraph that stands out, such as a finding. */
    public Page callout(String text) {
        return add("callout", Text.printable(text));
    }

    /** With its title, total and notes. */
    public Page table(Table table) {
        return add("table", TableView.of(table));
    }

    /** The value axis starts at zero, and a NaN breaks its line. */
    public Page chart(LineChart chart) {
        return add("plot", Plots.of(chart));
    }

    public Page chart(PeriodChart chart) {
        return add("plot", Plots.of(chart));
    }

    /** Side by side, where there is room. */
    public Page charts(BarChart... charts) {
        return add(
                "barCharts", Map.of("items", Stream.of(charts).map(BarsView::of).toList()));
    }

    public void write(PrintWriter out) {
        new DefaultMustacheFactory("org/gridtally/reports/html")
                .compile("page.mustache")
                .execute(
                        out,
                        Map.of(
                                "pageTitle", titleLines.get(0),
                                "subtitles", titleLines.subList(1, titleLines.size()),
                                "parts", parts));
        out.flush();
    }

    static List<String> lines(String text) {
        return text.lines().map(Text::printable).toList();
    }

    private Page add(String kind, Object view) {
        parts.add(Map.of(kind, view));
        return this;
    }
}
