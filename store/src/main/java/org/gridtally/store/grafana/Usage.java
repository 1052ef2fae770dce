package org.gridtally.store.grafana;

/** The usage of the chosen clusters and VOs within the range. */
final class Usage {
    static final String CHOSEN = Variable.CLUSTER.keeps("cluster") + " AND " + Variable.VO.keeps("vo");
    static final String ENDED = "'ended'";
    static final String SPREAD = "'spread'";
    static final String TOP_NOTE = " Beyond the ten VOs with the most core time, the rest are added up.";

    /** The label of a row's VO, where {@link #ranked} has been applied. */
    static final String VO_LABEL = "IF(vo IN (SELECT top_vo FROM top), vo, 'other VOs')";

    private Usage() {}

    /** Rows to be summed over the whole range. */
    static Source total(String basis) {
        return within(Span.whole(), basis);
    }

    /** Rows to be summed by the chosen period. */
    static Source byPeriod(String basis) {
        return within(Span.byPeriod(""), basis);
    }

    static Source within(Source span, String basis) {
        return span.from("span JOIN public_usage\nWHERE basis = " + basis + " AND " + CHOSEN + "\nAND " + Span.COVER);
    }

    /** Grafana colours series by their place, so every panel picks the same ten, and a VO keeps its colour. */
    static Source ranked(Source rows) {
        return rows.with(
                "top",
                "SELECT vo AS top_vo FROM span JOIN public_vo_size WHERE last_day >= from_day AND first_day <= to_day AND "
                        + CHOSEN + " GROUP BY vo ORDER BY SUM(size) DESC, vo LIMIT 10");
    }

    /** A series for each VO. */
    static String seriesByVo(Source rows, String value) {
        return series(ranked(rows), VO_LABEL, value);
    }

    static String series(Source rows, String label, String value) {
        return rows.then("GROUP BY 1, 2 ORDER BY 1, 2")
                .select(Span.periodOf("period_start") + " AS time,\n  " + label + " AS metric,\n  " + value + " AS value");
    }

    /** A slice for each VO, in the order of the series. */
    static String slices(Source rows, String label, String value) {
        return ranked(rows).then("GROUP BY 1 ORDER BY 1").select(label + " AS metric,\n  " + value + " AS value");
    }
}
