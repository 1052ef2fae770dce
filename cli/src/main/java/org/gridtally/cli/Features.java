package org.gridtally.cli;

import java.util.List;
import org.gridtally.cli.accounting.AccountingFeature;
import org.gridtally.cli.collect.CollectFeature;
import org.gridtally.cli.egi.EgiFeature;
import org.gridtally.cli.grafana.GrafanaFeature;
import org.gridtally.cli.insight.InsightFeature;
import org.gridtally.cli.legacy.LegacyFeature;
import org.gridtally.cli.telemetry.TelemetryFeature;
import org.gridtally.core.report.Report;

/** The parts of the program, in the order of the help. */
public final class Features {
    public static final List<Feature> ALL = List.of(
            new AccountingFeature(),
            new CollectFeature(),
            new LegacyFeature(),
            new InsightFeature(),
            new EgiFeature(),
            new GrafanaFeature(),
            new TelemetryFeature());

    private Features() {}

    public static void storeSettings(Context context) {
        ALL.forEach(feature -> feature.storeSettings(context));
    }

    public static List<String> reportNotes(Context context, Report report) {
        return ALL.stream()
                .flatMap(feature -> feature.reportNotes(context, report).stream())
                .toList();
    }
}
