package org.gridtally.store.legacy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import org.gridtally.core.tally.Measure;
import org.gridtally.store.TestDatabases;
import org.junit.jupiter.api.Test;

class SumColumnsTest {
    @Test
    void aSumPast64BitsIsAnErrorAndNeverAWrongNumber() throws SQLException {
        String zeros = ", 0".repeat(Measure.ALL.size() - 1);
        try (Connection connection =
                        DriverManager.getConnection(TestDatabases.create().url());
                Statement sql = connection.createStatement();
                ResultSet row = sql.executeQuery(
                        "SELECT SUM(9223372036854775807)" + zeros + ", SUM(9223372036854775807) + 1" + zeros)) {
            row.next();
            assertThat(SumColumns.read(row, 1).whole(Measure.JOBS)).isEqualTo(Long.MAX_VALUE);
            assertThatThrownBy(() -> SumColumns.read(row, Measure.ALL.size() + 1))
                    .isInstanceOf(SQLDataException.class);
        }
    }
}
