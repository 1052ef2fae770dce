package org.gridtally.reports.table;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.gridtally.core.Text;
import org.jspecify.annotations.Nullable;

/**
 * A column of a {@link Table}.
 *
 * @param key its name in JSON and CSV
 * @param heading its name for people, where a newline starts a second line; empty to leave it to JSON and CSV alone
 * @param decimals how many people see; JSON and CSV carry the value as it is
 */
public record Column(String key, String heading, Kind kind, int decimals) {
    /** What the cells hold: text, a number, or a fraction that people see as a percentage. */
    public enum Kind {
        TEXT,
        NUMBER,
        FRACTION
    }

    public static Column text(String key, String heading) {
        return new Column(key, heading, Kind.TEXT, 0);
    }

    public static Column number(String key, String heading, int decimals) {
        return new Column(key, heading, Kind.NUMBER, decimals);
    }

    public static Column fraction(String key, String heading) {
        return new Column(key, heading, Kind.FRACTION, 1);
    }

    public boolean shownToPeople() {
        return !heading.isEmpty();
    }

    /** A cell as people see it. */
    public String display(@Nullable Object cell) {
        if (cell instanceof Number number) {
            BigDecimal value = Table.decimal(number).movePointRight(kind == Kind.FRACTION ? 2 : 0);
            return grouped(value.setScale(decimals, RoundingMode.HALF_UP).toPlainString())
                    + (kind == Kind.FRACTION ? "%" : "");
        }
        return cell == null
                ? "-"
                : Text.printable(cell instanceof Table.Labelled labelled ? labelled.label() : cell.toString());
    }

    /** String.format would do, at ten times the cost of the rest of a long table. */
    private static String grouped(String plain) {
        StringBuilder text = new StringBuilder(plain);
        int firstDigit = plain.startsWith("-") ? 1 : 0;
        for (int at = (plain.contains(".") ? plain.indexOf('.') : plain.length()) - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }
}
