package org.gridtally.core.legacy;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gridtally.core.BadValue;
import org.gridtally.core.Text;
import org.gridtally.core.time.DayRange;
import org.gridtally.core.time.Period;

/** One way to write a day, a month or a year, such as {@code dd.MM.yyyy}, to be looked for within a line of text. */
public final class DateSpelling {
    /** A date and its place. A month or a year stands for all of its days. */
    public record Found(int from, int to, DayRange days) {}

    private static final String MONTH_NAMES =
            "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";

    private final String format;
    private final Pattern pattern;

    private DateSpelling(String format, Pattern pattern) {
        this.format = format;
        this.pattern = pattern;
    }

    /** Takes yyyy, yy, MMM (an English name), MM and dd. Any other character stands for itself. */
    public static DateSpelling of(String format) {
        StringBuilder regex = new StringBuilder("(?<!\\d)");
        // Where nothing separates the numbers, only their width does.
        boolean packed = Pattern.compile("yM|My|Md|dM").matcher(format).find();
        String digits = packed ? "\\d\\d" : "\\d\\d?";
        Matcher part = Pattern.compile("yyyy|yy|M{3,4}|MM?|dd?|(?s:.)").matcher(format);
        while (part.find()) {
            regex.append(
                    switch (part.group()) {
                        case "yyyy" -> "(?<year>(?:19|20)\\d\\d)";
                        case "yy" -> "(?<year>\\d\\d)";
                        case "MMM", "MMMM" -> "(?<![a-z])(?<month>" + MONTH_NAMES + ")";
                        case "MM", "M" -> "(?<month>" + digits + ")";
                        case "dd", "d" -> "(?<day>" + digits + ")";
                        case " " -> ",? +";
                        default -> Pattern.quote(part.group());
                    });
        }
        String wrong = Text.quoted(format) + " is not a date format such as dd.MM.yyyy, yyyyMM or MMM yyyy";
        if (!format.contains("yy") || (format.contains("d") && !format.contains("M"))) {
            throw new BadValue(wrong);
        }
        try {
            return new DateSpelling(format, Pattern.compile(regex + "(?!\\d)", Pattern.CASE_INSENSITIVE));
        } catch (IllegalArgumentException repeatedPart) {
            throw new BadValue(wrong);
        }
    }

    /** @throws BadValue for a day or month that does not exist */
    public List<Found> findIn(CharSequence text) {
        List<Found> found = new ArrayList<>();
        for (Matcher date = pattern.matcher(text); date.find(); ) {
            try {
                found.add(new Found(date.start(), date.end(), days(date)));
            } catch (DateTimeException e) {
                throw new BadValue(Text.quoted(date.group()) + " is not a date of the form " + format);
            }
        }
        return found;
    }

    private DayRange days(Matcher date) {
        int year = Integer.parseInt(date.group("year"));
        year += year >= 100 ? 0 : year >= 70 ? 1900 : 2000;
        if (year < 1970) {
            throw new DateTimeException("before any batch system's clock");
        }
        if (!format.contains("M")) {
            return Period.YEAR.around(LocalDate.of(year, 1, 1));
        }
        String month = date.group("month").toUpperCase(Locale.ROOT);
        YearMonth whole = YearMonth.of(
                year,
                Stream.of(Month.values())
                        .filter(named -> named.name().startsWith(month))
                        .findFirst()
                        .orElseGet(() -> Month.of(Integer.parseInt(month))));
        return format.contains("d")
                ? Period.DAY.around(whole.atDay(Integer.parseInt(date.group("day"))))
                : Period.MONTH.around(whole.atDay(1));
    }

    @Override
    public String toString() {
        return format;
    }
}
