package org.gridtally.cli.insight;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.gridtally.cli.Action;
import org.gridtally.cli.Context;
import org.gridtally.cli.Exit;
import org.gridtally.core.insight.SiteSettings;
import org.gridtally.store.insight.SiteTables;
import org.gridtally.store.rules.StoredRules;
import picocli.CommandLine.Command;

@Command(description = "Copy the configuration's pledges, prices, share targets and capacity to the dashboards.")
final class ApplyCommand extends Action {
    @Override
    protected int run(Context context) {
        SiteSettings settings = context.config().get(SiteSettings.class);
        List<String> changed = InsightFeature.store(context);
        Map<String, Optional<?>> given = Map.of(
                "pledge",
                settings.pledges(),
                "price",
                settings.prices(),
                "share",
                settings.shares(),
                "capacity",
                settings.capacities());
        context.terminal().say("Database " + context.database().address());
        context.database().read(SiteTables::counts).forEach((key, count) -> {
            String state = changed.contains(key)
                    ? count + " stored"
                    : count == 0
                            ? "none"
                            : given.getOrDefault(key, Optional.empty()).isPresent()
                                    ? count + ", unchanged"
                                    : count + " kept, since the configuration gives none; to remove them, write " + key
                                            + " = [] at its top";
            context.terminal().say("[[" + key + "]]: " + state + ".");
        });
        if (!context.database()
                .read(sql -> StoredRules.differences(sql, context.config().rules()))
                .isEmpty()) {
            context.terminal()
                    .say("The [[vo]] or [[benchmark]] rules have changed too: 'gridtally rebuild' applies those.");
        }
        return Exit.DONE;
    }
}
