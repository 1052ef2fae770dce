package org.gridtally.reports.table;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gridtally.core.Text;
import org.jspecify.annotations.Nullable;

/** Draws a table for a terminal. */
public final class TextTable {
    private TextTable() {}

    public static void write(Table table, PrintWriter out) {
        int[] shown = IntStream.range(0, table.columns().size())
                .filter(i -> table.columns().get(i).shownToPeople())
                .toArray();
        List<Column> columns =
                IntStream.of(shown).mapToObj(table.columns()::get).toList();
        List<String[]> lines = headings(columns);
        int headingLines = lines.size();
        table.rows().forEach(row -> lines.add(display(row, shown, columns)));
        if (!table.total().isEmpty()) {
            lines.add(display(table.total(), shown, columns));
        }
        int[] widths = new int[shown.length];
        lines.forEach(line -> Arrays.setAll(widths, i -> Math.max(widths[i], width(line[i]))));
        String[] rule = IntStream.of(widths).mapToObj("-"::repeat).toArray(String[]::new);
        if (!table.total().isEmpty() && !table.rows().isEmpty()) {
            lines.add(lines.size() - 1, rule);
        }
        lines.add(headingLines, rule);

        if (!table.title().isEmpty()) {
            table.title().lines().map(Text::printable).forEach(out::println);
            out.println();
        }
        lines.forEach(line -> out.println(aligned(line, widths, columns)));
        if (!table.notes().isEmpty()) {
            out.println();
            table.notes().forEach(note -> out.println(Text.printable(note)));
        }
    }

    private static List<String[]> headings(List<Column> columns) {
        List<List<String>> parts = columns.stream()
                .map(column -> column.heading().lines().toList())
                .toList();
        List<String[]> lines = new ArrayList<>();
        for (int line = 0; line < parts.stream().mapToInt(List::size).max().orElse(0); line++) {
            int index = line;
            lines.add(parts.stream()
                    .map(heading -> index < heading.size() ? Text.printable(heading.get(index)) : "")
                    .toArray(String[]::new));
        }
        return lines;
    }

    private static String[] display(List<@Nullable Object> row, int[] shown, List<Column> columns) {
        String[] cells = new String[shown.length];
        Arrays.setAll(cells, i -> columns.get(i).display(row.get(shown[i])));
        return cells;
    }

    private static String aligned(String[] cells, int[] widths, List<Column> columns) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < cells.length; i++) {
            String padding = " ".repeat(widths[i] - width(cells[i]));
            line.append(columns.get(i).kind() == Column.Kind.TEXT ? cells[i] + padding : padding + cells[i])
                    .append("  ");
        }
        return line.toString().stripTrailing();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }
}
