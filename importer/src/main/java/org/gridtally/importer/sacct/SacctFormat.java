package org.gridtally.importer.sacct;

import java.io.IOException;
import org.gridtally.core.Failure;
import org.gridtally.importer.input.Format;
import org.gridtally.importer.input.Input;
import org.gridtally.importer.input.ReadOptions;
import org.gridtally.importer.input.RunSink;

/** The output of sacct. */
public final class SacctFormat implements Format {
    @Override
    public boolean recognises(Input input, ReadOptions options) {
        return false;
    }

    @Override
    public void read(Input input, ReadOptions options, RunSink sink) throws IOException {
        throw new Failure("sacct output cannot be read yet");
    }
}
