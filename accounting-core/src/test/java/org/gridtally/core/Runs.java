package org.gridtally.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.gridtally.core.rules.Rules;
import org.gridtally.core.run.BatchSystem;
import org.gridtally.core.run.JobId;
import org.gridtally.core.run.Owner;
import org.gridtally.core.run.RunBuilder;

/** Short ways to make runs and rules. */
public final class Runs {
    /** 2025-03-01T00:00:00Z. */
    public static final long T0 = 1_740_787_200L;

    public static final Owner OWNER = owner("lab", "lcms", "cms001", "cms");

    private Runs() {}

    public static Owner owner(String cluster, String account, String user, String group) {
        return new Owner(cluster, BatchSystem.SLURM, account, user, group, "grid", "normal");
    }

    /** Job 7, with times in seconds from {@link #T0}. */
    public static RunBuilder run(long startS, long endS) {
        return new RunBuilder(OWNER, JobId.plain(7), T0 + startS, T0 + endS)
                .elapsedS(endS - startS)
                .allocatedCores(1);
    }

    /** Each entry is written like "vo name=cms account=lcms*". */
    public static Rules rules(String... entries) {
        List<Rules.Setting> settings = new ArrayList<>();
        for (int i = 0; i < entries.length; i++) {
            String[] words = entries[i].split(" ");
            for (String pair : Arrays.copyOfRange(words, 1, words.length)) {
                settings.add(new Rules.Setting(words[0], i, pair.split("=")[0], pair.split("=")[1]));
            }
        }
        return Rules.of(settings);
    }
}
