package org.gridtally.cli.accounting;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.gridtally.cli.Terminal;
import org.gridtally.core.Text;
import org.gridtally.core.legacy.Verdict;
import org.gridtally.store.db.WriteSession;
import org.gridtally.store.legacy.StoredReports;

/** Says in a summary which source counts, wherever a legacy report has a rival. */
final class Verdicts {
    private static final int MOST_SHOWN = 20;

    private Verdicts() {}

    /** The same work, which then says what it changed about the stored reports. */
    static <T> Function<WriteSession, T> told(Terminal terminal, Function<WriteSession, T> work) {
        return session -> {
            Set<Verdict> before = new HashSet<>(StoredReports.verdicts(session.sql()));
            T result = work.apply(session);
            say(
                    terminal,
                    StoredReports.verdicts(session.sql()).stream()
                            .filter(verdict -> !before.contains(verdict))
                            .toList());
            return result;
        };
    }

    /** In a long list, those with no rival are only counted. */
    static void say(Terminal terminal, List<Verdict> verdicts) {
        List<Verdict> shown = verdicts.stream()
                .filter(verdict ->
                        verdicts.size() <= MOST_SHOWN || !verdict.reason().isEmpty())
                .limit(MOST_SHOWN)
                .toList();
        shown.forEach(verdict -> terminal.say(verdict.toString()));
        if (shown.size() < verdicts.size()) {
            terminal.say("In all, "
                    + Text.counted(verdicts.stream().filter(Verdict::counts).count(), "legacy report") + " counted and "
                    + verdicts.stream().filter(verdict -> !verdict.counts()).count()
                    + " not. 'gridtally legacy' lists those that are stored.");
        }
    }
}
