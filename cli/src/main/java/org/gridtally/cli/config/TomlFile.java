package org.gridtally.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.gridtally.core.UsageFailure;
import org.gridtally.core.settings.Section;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/** Reads a TOML file into {@link Section}s. */
final class TomlFile {
    private static final int MAX_BYTES = 16 << 20;

    private TomlFile() {}

    static Section read(Path file) {
        TomlParseResult toml;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new UsageFailure(file + " is larger than 16 MiB, so it is no configuration.");
            }
            toml = Toml.parse(new InputStreamReader(
                    org.apache.commons.io.input.BOMInputStream.builder()
                            .setByteArray(bytes)
                            .get(),
                    UTF_8));
        } catch (IOException e) {
            throw new UsageFailure("Cannot read the configuration " + file
                    + (e instanceof NoSuchFileException ? ": there is no such file." : ": " + e + "."));
        } catch (StackOverflowError e) {
            throw new UsageFailure(file + " is nested far more deeply than any configuration.");
        }
        if (toml.hasErrors()) {
            throw Config.invalid(
                    file,
                    toml.errors().stream()
                            .limit(10)
                            .map(error -> "line " + error.position().line() + ": " + error.getMessage())
                            .toList());
        }
        return fill(Section.root(), toml);
    }

    private static Section fill(Section section, TomlTable table) {
        table.entrySet().forEach(entry -> {
            int line = Objects.requireNonNull(table.inputPositionOf(List.of(entry.getKey())))
                    .line();
            section.put(entry.getKey(), value(section, "[" + entry.getKey() + "]", entry.getValue(), line), line);
        });
        return section;
    }

    private static Object value(Section parent, String title, Object value, int line) {
        if (value instanceof TomlTable table) {
            return fill(parent.child(title, line), table);
        }
        if (value instanceof TomlArray array) {
            return IntStream.range(0, array.size())
                    .mapToObj(i -> value(
                            parent,
                            "[" + title + "]",
                            array.get(i),
                            array.inputPositionOf(i).line()))
                    .toList();
        }
        return value instanceof Double number && Double.isFinite(number)
                ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                : value.toString();
    }
}
