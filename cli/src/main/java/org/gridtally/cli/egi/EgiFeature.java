package org.gridtally.cli.egi;

import java.time.Clock;
import java.util.List;
import org.gridtally.cli.Context;
import org.gridtally.cli.Feature;
import org.gridtally.core.settings.Section;
import org.gridtally.importer.schedule.Task;

/** The export to EGI, and the cross-check with it. */
public final class EgiFeature implements Feature {
    @Override
    public List<Verb> commands() {
        return List.of(new Verb("export", ExportCommand.class), new Verb("crosscheck", CrosscheckCommand.class));
    }

    @Override
    public List<Object> settings(Section root) {
        return List.of(EgiSettings.read(root));
    }

    @Override
    public List<Task> tasks(Context context) {
        return MonthlyExport.tasks(context, Clock.systemUTC());
    }
}
