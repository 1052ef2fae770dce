package org.gridtally.importer.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.BiConsumer;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.gridtally.importer.input.Input;

/** Reads a tar archive as the folder that it was made of. */
final class Archives {
    private Archives() {}

    static boolean isTar(Input input) {
        // The head is decoded, so a first name that is not ASCII moves the mark forward.
        int mark = input.head().lastIndexOf("ustar", TarConstants.MAGIC_OFFSET);
        return mark > 0 && input.head().charAt(mark - 1) == '\0';
    }

    /** Hands on each file with its name. Hidden ones are left out, as in a folder. */
    static void forEachFile(Input input, BiConsumer<String, InputStream> reader) throws IOException {
        TarArchiveInputStream tar = new TarArchiveInputStream(input.bytes(), UTF_8.name());
        long lastEnd = 0;
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            lastEnd = tar.getBytesRead() + entry.getSize();
            String name = entry.getName().replaceFirst("^(\\.{0,2}/)+", "");
            if (entry.isFile() && !entry.isLink() && !entry.isSymbolicLink() && !("/" + name).contains("/.")) {
                reader.accept(input.name() + "/" + name, CloseShieldInputStream.wrap(tar));
            }
        }
        // An archive ends with two empty blocks. Reading on also lets the decompressor check its sum.
        long rest = input.bytes().transferTo(OutputStream.nullOutputStream());
        if (tar.getBytesRead() + rest < lastEnd + 2L * TarConstants.DEFAULT_RCDSIZE) {
            throw new IOException("the archive is cut short");
        }
    }
}
