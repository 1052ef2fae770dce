package org.gridtally.cli.collect;

import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.gridtally.cli.Context;
import org.gridtally.core.Text;
import org.gridtally.importer.collect.CollectSettings;
import org.gridtally.reports.table.Column;
import org.gridtally.reports.table.Table;
import org.gridtally.reports.table.TextTable;
import org.gridtally.store.collect.Attempts;
import org.gridtally.store.collect.Cursors;
import org.gridtally.store.collect.Retries;
import org.gridtally.store.collect.SpoolFiles;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** The collector's part of {@code status}. */
final class Freshness {
    private static final int PROBLEMS_SHOWN = 10;
    private static final Attempts.Kind[] JOB_KINDS = {Attempts.Kind.POLL, Attempts.Kind.SWEEP, Attempts.Kind.BACKFILL};

    private final Context context;
    private final ServiceSettings settings;
    private final long nowS = Instant.now().getEpochSecond();
    private final List<List<@Nullable Object>> rows = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private boolean healthy = true;

    Freshness(Context context) {
        this.context = context;
        settings = context.config().get(ServiceSettings.class);
    }

    /** False if something needs attention. It prints nothing where nothing is collected. */
    boolean print() {
        context.database().read(sql -> {
            List<Cursors.Cursor> cursors = Cursors.all(sql);
            cursors.forEach(cursor -> cluster(sql, cursor));
            settings.clusters().stream()
                    .filter(cluster -> cursors.stream()
                            .noneMatch(cursor -> cluster.cluster()
                                    .map(cursor.cluster()::equals)
                                    .orElse(true)))
                    .forEach(cluster -> neverCollected(sql, cluster));
            settings.spool().ifPresent(spool -> spool(sql, spool));
            return true;
        });
        PrintWriter out = context.terminal().out();
        if (!rows.isEmpty()) {
            out.println();
            TextTable.write(
                    new Table(
                            "",
                            List.of(
                                    Column.text("cluster", "Collector"),
                                    Column.text("state", "State"),
                                    Column.text("cursor", "Collected up to"),
                                    Column.text("gap_free_from", "Gap-free from"),
                                    Column.text("events", "Events read")),
                            rows,
                            List.of(),
                            List.of()),
                    out);
        }
        if (!remarks.isEmpty()) {
            out.println();
            remarks.stream().flatMap(String::lines).map(Text::printable).forEach(out::println);
        }
        return healthy;
    }

    private void cluster(DSLContext sql, Cursors.Cursor cursor) {
        String name = cursor.cluster();
        Cursors.Span covered = cursor.covered();
        boolean retired = settings.retired(name);
        String state = cursor.staleAt(nowS) ? "STALE" : cursor.failingSinceS() == null ? "fresh" : "fresh, but failing";
        rows.add(Table.row(
                name,
                retired ? "not collected" : state,
                covered == null ? null : time(covered.toS()),
                covered == null ? null : time(covered.fromS()),
                time(cursor.eventsCursorS())));
        if (retired) {
            return;
        }
        if (cursor.staleAt(nowS)) {
            attention(
                    name + " is stale. Start 'gridtally serve', or run 'gridtally collect'; if the cluster is retired,"
                            + " 'gridtally collect --forget --cluster " + name + "'.");
        }
        Attempts.lastFailure(sql, name, 0, JOB_KINDS)
                .ifPresent(failure -> error(name + (cursor.failingSinceS() == null ? " (works again)" : ""), failure));
        Attempts.lastFailure(
                        sql, name, Objects.requireNonNullElse(cursor.eventsCursorS(), 0L) + 1, Attempts.Kind.EVENTS)
                .filter(failure -> settings.cluster(name).events())
                .ifPresent(failure -> error(name, failure));
        List<Retries.Retry> retries = Retries.of(sql, name);
        List<Retries.Retry> rejected =
                retries.stream().filter(Retries.Retry::rejected).toList();
        if (!rejected.isEmpty()) {
            attention(name + ": " + Text.counted(rejected.size(), "job") + " cannot be counted. Each poll asks again;"
                    + " 'gridtally collect --dismiss' gives up.");
            rejected.stream()
                    .limit(PROBLEMS_SHOWN)
                    .forEach(retry -> remarks.add("  job " + retry.job() + ": " + retry.cause()));
        }
        if (retries.size() > rejected.size()) {
            remarks.add(name + ": waiting for slurmdbd to give the End of "
                    + Text.counted(retries.size() - rejected.size(), "job") + ".");
        }
    }

    /** A site that only imports files is in order: it has neither asked for collection nor tried it. */
    private void neverCollected(DSLContext sql, CollectSettings cluster) {
        String name = cluster.cluster().orElse("The local cluster");
        Optional<Attempts.Failed> failure =
                Attempts.lastFailure(sql, cluster.cluster().orElse(""), 0, JOB_KINDS);
        if (cluster.asked() || failure.isPresent()) {
            attention(name + " is stale: it has never been collected. Run 'gridtally collect', or set sacct = false.");
            failure.ifPresent(failed -> error(name, failed));
        }
    }

    private void spool(DSLContext sql, Spool.Settings spool) {
        List<SpoolFiles.Seen> files = SpoolFiles.in(sql, spool.folder());
        Optional<Long> lastS = Attempts.lastSuccessS(sql, "", Attempts.Kind.SPOOL);
        remarks.add("Spool " + spool.folder() + ": " + Text.counted(files.size(), "file") + " read"
                + lastS.map(last -> "; the last import from a spool was at " + time(last))
                        .orElse("") + ".");
        if (spool.staleAfter()
                .filter(allowed -> nowS - lastS.orElse(0L) > allowed.toSeconds())
                .isPresent()) {
            attention("The spool is stale. Check that files arrive, and that 'gridtally serve' runs.");
        }
        List<SpoolFiles.Seen> bad =
                files.stream().filter(file -> file.problem() != null).toList();
        if (!bad.isEmpty()) {
            attention(Text.counted(bad.size(), "spool file") + " could not be imported whole. Mend or move them:");
            bad.stream()
                    .limit(PROBLEMS_SHOWN)
                    .forEach(file -> remarks.add((file.name() + ": " + file.problem()).indent(2)));
        }
    }

    private void error(String subject, Attempts.Failed failure) {
        remarks.add(subject + ": last error, at " + time(failure.startedS()) + ":\n"
                + failure.error().indent(2));
    }

    private void attention(String remark) {
        remarks.add(remark);
        healthy = false;
    }

    private static @Nullable Instant time(@Nullable Long epochS) {
        return epochS == null ? null : Instant.ofEpochSecond(epochS);
    }
}
