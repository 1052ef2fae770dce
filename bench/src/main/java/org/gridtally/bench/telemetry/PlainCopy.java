package org.gridtally.bench.telemetry;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;

/** The yardstick: DuckDB copies the columns that the default metrics read from CSV to Parquet, and does no more. */
public final class PlainCopy {
    private static final Map<String, String> COLUMNS = Map.of(
            "meminfo", "MemTotal, MemAvailable, AnonPages, SwapTotal, SwapFree",
            "procstat", "\"user\", nice, sys, irq, softirq, iowait",
            "vmstat", "pgpgin, pgpgout");

    private PlainCopy() {}

    /** Takes the folder of the CSV files and one to write to; prints the seconds spent in DuckDB's statements. */
    public static void main(String[] args) throws SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement sql = duck.createStatement()) {
            sql.execute("SET autoinstall_known_extensions = false");
            long start = System.nanoTime();
            for (Map.Entry<String, String> sampler : COLUMNS.entrySet()) {
                sql.execute(
                        "COPY (SELECT \"#Time\", ProducerName, %1$s FROM read_csv('%2$s/%3$s.*', header = true)) TO '%4$s/%3$s.parquet' (FORMAT parquet, COMPRESSION zstd)"
                                .formatted(
                                        sampler.getValue(),
                                        args[0].replace("'", "''"),
                                        sampler.getKey(),
                                        args[1].replace("'", "''")));
            }
            System.out.println((System.nanoTime() - start) / 1e9);
        }
    }
}
