package org.gridtally.importer.pipeline;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gridtally.core.Failure;

/** The files that the paths on a command line stand for. */
public record Sources(List<Path> files, InputStream standardInput) {
    private static final Path STANDARD_INPUT = Path.of("-");

    /** A folder stands for all files below it, in order of name. Hidden ones, such as half-copied files, are left out. */
    public static Sources of(List<Path> paths, InputStream standardInput) {
        List<Path> files = new ArrayList<>();
        for (Path path : paths) {
            if (!path.equals(STANDARD_INPUT) && !Files.exists(path)) {
                throw new Failure(path + ": there is no such file or folder.");
            }
            files.addAll(Files.isDirectory(path) ? below(path) : List.of(path));
        }
        return new Sources(files, standardInput);
    }

    private static List<Path> below(Path folder) {
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> files = all.filter(
                            file -> Files.isRegularFile(file) && !("/" + folder.relativize(file)).contains("/."))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                throw new Failure(folder + ": the folder holds no files.");
            }
            return files;
        } catch (IOException | UncheckedIOException e) {
            throw new Failure(
                    folder + ": the folder cannot be read (" + e.getMessage() + "). Check its permissions.", e);
        }
    }

    /** The size on disk, to which pipes add nothing. */
    public long totalBytes() {
        return files.stream().mapToLong(file -> file.toFile().length()).sum();
    }

    String name(Path file) {
        return file.equals(STANDARD_INPUT) ? "standard input" : file.toString();
    }

    InputStream open(Path file) throws IOException {
        // Unlike Files.newInputStream, this also reads pipes such as <(sacct ...).
        return file.equals(STANDARD_INPUT) ? standardInput : new java.io.FileInputStream(file.toFile());
    }
}
