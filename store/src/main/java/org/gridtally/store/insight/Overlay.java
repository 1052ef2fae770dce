package org.gridtally.store.insight;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jooq.CommonTableExpression;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * Lets a query see settings that are not stored yet, with no more than SELECT. Common table expressions take the names of
 * the changed tables, and of the views above them, whose text comes from the migration: so each rule is still written once.
 */
final class Overlay {
    private static final String VIEWS = "/org/gridtally/sql/V7__site_views.sql";

    private record View(String name, String text) {}

    private final List<SiteTables.Content> tables;
    private final List<View> views = new ArrayList<>();

    Overlay(List<SiteTables.Content> tables) {
        this.tables = tables;
        if (tables.isEmpty()) {
            return;
        }
        Set<String> changed = new HashSet<>();
        tables.forEach(content -> changed.add(content.table().getName()));
        Matcher view =
                Pattern.compile("CREATE OR REPLACE VIEW (\\w+) AS\\s([^;]+);").matcher(migration());
        while (view.find()) {
            if (!Collections.disjoint(words(view.group(2)), changed)) {
                changed.add(view.group(1));
                views.add(new View(view.group(1), view.group(2)));
            }
        }
    }

    List<String> keys() {
        return tables.stream().map(SiteTables.Content::key).toList();
    }

    /** What must precede a query of the view; nothing if the stored view gives the same. */
    List<CommonTableExpression<?>> under(String viewName) {
        Set<String> needed = new HashSet<>(Set.of(viewName));
        List<CommonTableExpression<?>> expressions = new ArrayList<>();
        for (int i = views.size() - 1; i >= 0; i--) {
            View view = views.get(i);
            if (needed.contains(view.name)) {
                needed.addAll(words(view.text));
                expressions.add(0, DSL.name(view.name).as(DSL.resultQuery(view.text)));
            }
        }
        for (SiteTables.Content content : tables) {
            if (needed.contains(content.table().getName())) {
                expressions.add(0, DSL.name(content.table().getName()).as(rows(content)));
            }
        }
        return expressions;
    }

    private static Select<Record> rows(SiteTables.Content content) {
        // The real table lends the columns their names, types and collation, and none of its rows.
        Field<?>[] columns = content.table().fields();
        Select<Record> union = DSL.select(columns).from(content.table()).where(DSL.falseCondition());
        for (List<@Nullable Object> row : content.rows()) {
            union = union.unionAll(DSL.select(IntStream.range(0, columns.length)
                    .mapToObj(i -> DSL.val(row.get(i), columns[i]))
                    .toList()));
        }
        return union;
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\W+"));
    }

    private static String migration() {
        try (InputStream in = Objects.requireNonNull(Overlay.class.getResourceAsStream(VIEWS))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
