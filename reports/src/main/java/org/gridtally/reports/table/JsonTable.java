package org.gridtally.reports.table;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a table's rows as an array of flat objects, one to a line. */
public final class JsonTable {
    private JsonTable() {}

    public static void write(Table table, Writer out) throws IOException {
        JsonGenerator json = new JsonFactory().createGenerator(out);
        json.setPrettyPrinter(new DefaultPrettyPrinter()
                .withoutSpacesInObjectEntries()
                .withArrayIndenter(new DefaultIndenter())
                .withObjectIndenter(null));
        json.writeStartArray();
        for (List<@Nullable Object> row : table.rows()) {
            json.writeStartObject();
            for (int i = 0; i < row.size(); i++) {
                json.writeFieldName(table.columns().get(i).key());
                Object cell = row.get(i);
                if (cell instanceof Number number) {
                    json.writeNumber(Table.decimal(number).toPlainString());
                } else if (cell instanceof Boolean flag) {
                    json.writeBoolean(flag);
                } else {
                    json.writeString(cell == null ? null : cell.toString());
                }
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeRaw('\n');
        json.flush();
    }
}
