package org.gridtally.importer.schedule;

import java.text.ParseException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Optional;
import java.util.TimeZone;
import org.gridtally.core.BadValue;
import org.gridtally.core.Text;
import org.gridtally.core.UsageFailure;
import org.quartz.CronExpression;

/** Quartz cron expressions, in UTC. */
public final class Cron {
    private static final String EXAMPLE = "\"0 */10 * * * ?\" is every ten minutes";

    private Cron() {}

    /** Checks the number of fields alone: every command reads the configuration, and few may load Quartz. */
    public static String shaped(String text) {
        int fields = text.strip().split("\\s+", -1).length;
        if (fields != 6 && fields != 7) {
            throw new BadValue("found " + Text.quoted(text)
                    + ", but a Quartz cron has six fields, of which the first is the second: " + EXAMPLE);
        }
        return text.strip();
    }

    /** The first time after a moment at which it fires; the moment itself if it never does. */
    public static long nextS(String cron, long afterS) {
        return Optional.ofNullable(parse(cron).getNextValidTimeAfter(Date.from(Instant.ofEpochSecond(afterS))))
                .map(next -> next.toInstant().getEpochSecond())
                .orElse(afterS);
    }

    /** @throws UsageFailure if Quartz cannot read it, or it will never fire */
    public static void check(String cron) {
        long nowS = Instant.now().getEpochSecond();
        if (nextS(cron, nowS) == nowS) {
            throw new UsageFailure("The schedule " + Text.quoted(cron) + " will never fire. " + EXAMPLE + ".");
        }
    }

    static CronExpression parse(String cron) {
        try {
            CronExpression expression = new CronExpression(cron);
            expression.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
            return expression;
        } catch (ParseException e) {
            throw new UsageFailure("The schedule " + Text.quoted(cron) + " is no Quartz cron (" + e.getMessage()
                    + "). One of the two day fields must be ?: " + EXAMPLE + ".");
        }
    }
}
