package org.gridtally.store.insight;

import static org.gridtally.store.schema.tables.SiteCapacity.SITE_CAPACITY;
import static org.gridtally.store.schema.tables.SitePledge.SITE_PLEDGE;
import static org.gridtally.store.schema.tables.SitePrice.SITE_PRICE;
import static org.gridtally.store.schema.tables.SiteShare.SITE_SHARE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.gridtally.core.insight.Capacity;
import org.gridtally.core.insight.Pledge;
import org.gridtally.core.insight.Price;
import org.gridtally.core.insight.ShareTarget;
import org.gridtally.core.insight.SiteSettings;
import org.gridtally.core.time.DayRange;
import org.jooq.DSLContext;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** The copy of the {@link SiteSettings} that the views read. */
public final class SiteTables {
    /** What the configuration would put in one table. */
    record Content(Table<?> table, List<List<@Nullable Object>> rows) {
        /** The table's key in the configuration. */
        String key() {
            return table.getName().substring("site_".length());
        }
    }

    private SiteTables() {}

    /** The keys of the kinds of entry that the configuration gives, and that are stored otherwise. */
    public static List<String> unstored(DSLContext sql, SiteSettings settings) {
        return changed(sql, settings).stream().map(Content::key).toList();
    }

    /** Replaces each kind of entry that the configuration gives. The caller holds the writers' lock. */
    public static void store(DSLContext sql, SiteSettings settings) {
        for (Content content : changed(sql, settings)) {
            sql.deleteFrom(content.table).execute();
            content.rows.forEach(
                    row -> sql.insertInto(content.table).values(row).execute());
        }
    }

    /** How many entries of each kind are stored, by their key. */
    public static Map<String, Integer> counts(DSLContext sql) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (Table<?> table : List.of(SITE_PLEDGE, SITE_PRICE, SITE_SHARE, SITE_CAPACITY)) {
            counts.put(new Content(table, List.of()).key(), sql.fetchCount(table));
        }
        return counts;
    }

    static List<Content> changed(DSLContext sql, SiteSettings settings) {
        return Stream.of(
                        settings.pledges()
                                .map(all -> content(
                                        SITE_PLEDGE,
                                        all,
                                        Pledge::days,
                                        p -> Arrays.asList(p.cluster(), p.vo(), p.hs06()))),
                        settings.prices().map(all -> content(SITE_PRICE, all, Price::days, SiteTables::priceCells)),
                        settings.shares()
                                .map(all -> content(
                                        SITE_SHARE, all, ShareTarget::days, t -> Arrays.asList(t.vo(), t.percent()))),
                        settings.capacities()
                                .map(all -> content(
                                        SITE_CAPACITY,
                                        all,
                                        Capacity::days,
                                        c -> Arrays.asList(c.cluster(), c.cores(), c.gpus()))))
                .flatMap(Optional::stream)
                .filter(content -> !content.rows.equals(
                        sql.selectFrom(content.table).orderBy(1).fetch(row -> row.intoList())))
                .toList();
    }

    private static List<@Nullable Object> priceCells(Price price) {
        Price.Purchase bought = price.purchase();
        return bought == null
                ? Arrays.asList(price.cluster(), price.currency(), price.perCoreHour(), null, null, null, null, null)
                : Arrays.asList(
                        price.cluster(),
                        price.currency(),
                        null,
                        bought.cost(),
                        bought.writeOffYears(),
                        bought.runningPerYear(),
                        bought.cores(),
                        bought.busyPercent());
    }

    private static <T> Content content(
            Table<?> table, List<T> entries, Function<T, DayRange> days, Function<T, List<@Nullable Object>> cells) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (T entry : entries) {
            List<@Nullable Object> row = new ArrayList<>(List.of(
                    rows.size() + 1,
                    days.apply(entry).first(),
                    days.apply(entry).last()));
            row.addAll(cells.apply(entry));
            rows.add(row);
        }
        return new Content(table, rows);
    }
}
