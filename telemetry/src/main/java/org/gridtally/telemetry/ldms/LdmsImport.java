package org.gridtally.telemetry.ldms;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.gridtally.store.telemetry.TelemetryModule.Mode;
import org.gridtally.store.telemetry.TelemetryModule.Reading;
import org.gridtally.store.telemetry.TelemetryModule.Setup;
import org.gridtally.telemetry.parquet.Duck;
import org.gridtally.telemetry.parquet.Folder;

/** The first half of an import: LDMS files become samples that wait to be joined. Many can run at once. */
public final class LdmsImport {
    /** DuckDB holds 256 KiB for each column that is being filled. */
    private static final int WIDE_FILES_AT_ONCE = 2;

    private LdmsImport() {}

    public static Reading run(Setup setup, String cluster, List<Path> files, Mode mode) {
        Folder folder = new Folder(setup.folder());
        boolean keepsColumns = setup.extraction().samplers().stream()
                .anyMatch(sampler -> !sampler.keep().isEmpty());
        try (Duck duck = folder.openDuck()) {
            return duck
                    .forEach(
                            dataFiles(files),
                            keepsColumns ? WIDE_FILES_AT_ONCE : Duck.THREADS,
                            (own, file) ->
                                    new LdmsFile(setup, file, mode, new Parts.Target(own, folder, cluster)).read())
                    .stream()
                    .reduce(Reading.NONE, Reading::plus);
        } catch (IOException | SQLException e) {
            throw folder.failure(e);
        }
    }

    /** Those that hold rows, the largest first, so that workers finish together. */
    public static List<Path> dataFiles(List<Path> files) {
        // A live file's size must not change while sorting.
        Map<Path, Long> sizes = new LinkedHashMap<>();
        files.stream()
                .filter(LdmsFile::holdsRows)
                .forEach(file -> sizes.put(file, file.toFile().length()));
        return sizes.entrySet().stream()
                .sorted(Map.Entry.<Path, Long>comparingByValue().reversed())
                .map(Map.Entry::getKey)
                .toList();
    }
}
