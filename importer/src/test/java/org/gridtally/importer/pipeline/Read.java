package org.gridtally.importer.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.gridtally.core.legacy.Layout;
import org.gridtally.core.legacy.LegacyReport;
import org.gridtally.core.run.Run;
import org.gridtally.core.settings.Section;
import org.gridtally.importer.input.Input;
import org.gridtally.importer.input.ReadOptions;
import org.gridtally.importer.input.RunSink;

/** What the pipeline makes of one input. */
public record Read(List<Run> runs, List<LegacyReport> reports, List<String> rejected, Findings findings) {
    /** @param settings of one [[legacy]] entry, each as key=value */
    public static Read of(String name, byte[] bytes, String... settings) {
        Section root = Section.root();
        Section entry = root.child("[[legacy]]", 1);
        Section columns = root.child("[columns]", 1);
        entry.put("columns", columns, 1);
        root.put("legacy", List.of(entry), 1);
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            (parts[0].startsWith("columns.") ? columns : entry).put(parts[0].replace("columns.", ""), parts[1], 1);
        }
        ReadOptions options =
                new ReadOptions(() -> "old", cluster -> Optional.empty(), List.of(), Layout.All.read(root));
        assertThat(root.faults()).isEmpty();
        assertThat(root.strays()).isEmpty();
        List<String> rejected = new ArrayList<>();
        Read read = new Read(new ArrayList<>(), new ArrayList<>(), rejected, new Findings(rejected::add));
        try {
            Formats formats = new Formats();
            RunSink sink = read.findings.sink(name, read.runs::add);
            formats.read(Input.open(name, new ByteArrayInputStream(bytes)), options, sink);
            formats.finish(sink);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        read.reports.addAll(read.findings.reports());
        return read;
    }

    public static Read of(String text, String... settings) {
        return of("input", text.getBytes(UTF_8), settings);
    }

    /** One random fault of the kinds that disks, editors and transfers cause. */
    public static byte[] damaged(byte[] whole, Random random) {
        int from = random.nextInt(whole.length);
        int to = Math.min(whole.length, from + 1 + random.nextInt(random.nextBoolean() ? 2 : 60));
        String alphabet = "0123456789 \n\t;:=,.-+*/[]()'\"|#eE\0";
        java.io.ByteArrayOutputStream out = new java.io.ByteArrayOutputStream();
        out.write(whole, 0, from);
        switch (random.nextInt(6)) {
            case 0 -> to = whole.length;
            case 1 -> out.write(random.nextInt(256));
            case 2 -> out.write(alphabet.charAt(random.nextInt(alphabet.length())));
            case 3 -> {
                out.write(whole, from, to - from);
                to = from;
            }
            case 4 -> {
                out.writeBytes(("" + alphabet.charAt(random.nextInt(alphabet.length())))
                        .repeat(1 + random.nextInt(40))
                        .getBytes(UTF_8));
                to = from;
            }
            default -> to = Math.min(whole.length, to + 1);
        }
        out.write(whole, to, whole.length - to);
        return out.toByteArray();
    }
}
