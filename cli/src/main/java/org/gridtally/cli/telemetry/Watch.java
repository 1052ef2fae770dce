package org.gridtally.cli.telemetry;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.gridtally.cli.Context;
import org.gridtally.core.Failure;
import org.gridtally.store.telemetry.TelemetryModule;
import org.gridtally.store.telemetry.TelemetryModule.Joining;
import org.gridtally.store.telemetry.TelemetryModule.Reading;
import org.gridtally.store.telemetry.TelemetryModule.Setup;

/** One round of {@code serve}: reads what the watched folders have gained, and joins samples to newly ended runs. */
final class Watch implements Runnable {
    private final Context context;
    private final List<TelemetrySettings.Watched> watched;
    private Set<String> saidLastTime = Set.of();

    Watch(Context context, List<TelemetrySettings.Watched> watched) {
        this.context = context;
        this.watched = watched;
    }

    @Override
    public synchronized void run() {
        // A stray file would otherwise fill the log.
        Set<String> said = ConcurrentHashMap.newKeySet();
        Set<String> known = saidLastTime;
        saidLastTime = said;
        Setup setup = TelemetrySettings.setup(context, Optional.empty(), message -> {
            if (said.add(message) && !known.contains(message)) {
                context.terminal().say("telemetry: " + message);
            }
        });
        if (watched.isEmpty() && Files.notExists(setup.folder())) {
            return;
        }
        TelemetryModule module = TelemetryModule.load();
        for (TelemetrySettings.Watched folder : watched) {
            try {
                List<Path> files = LdmsImportCommand.files(List.of(folder.path()), setup);
                Reading reading = module.read(
                        setup, LdmsImportCommand.cluster(context, folder.cluster()), files, TelemetryModule.Mode.LIVE);
                if (reading.rows() + reading.faults() > reading.skippedFiles()) {
                    context.terminal().say("telemetry: " + folder.path() + ": " + Summaries.of(reading));
                }
            } catch (Failure e) {
                // One folder's trouble must not hold up the others, or the join.
                setup.say().accept(String.valueOf(e.getMessage()));
            }
        }
        Joining joining = module.join(setup, context.database());
        if (joining.hours() > 0) {
            context.terminal().say("telemetry: " + Summaries.of(joining));
        }
    }
}
