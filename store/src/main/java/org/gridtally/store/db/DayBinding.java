package org.gridtally.store.db;

import java.sql.SQLException;
import java.time.LocalDate;
import org.jooq.BindingGetResultSetContext;
import org.jooq.BindingSetStatementContext;
import org.jooq.Converter;
import org.jooq.Converters;
import org.jooq.DataType;
import org.jooq.Field;
import org.jooq.impl.AbstractBinding;
import org.jooq.impl.DSL;
import org.jooq.impl.SQLDataType;

/**
 * Hands days to the driver as they are. jOOQ's own binding goes through {@code java.sql.Date}, whose calendar has to
 * read the list of all locales first. The build gives this one to every DATE column.
 */
public final class DayBinding extends AbstractBinding<LocalDate, LocalDate> {
    private static final long serialVersionUID = 1L;
    private static final DataType<LocalDate> TYPE = SQLDataType.LOCALDATE.asConvertedDataType(new DayBinding());

    /** For comparing with a column that has no generated class. */
    public static Field<LocalDate> day(LocalDate day) {
        return DSL.val(day, TYPE);
    }

    @Override
    public Converter<LocalDate, LocalDate> converter() {
        return Converters.identity(LocalDate.class);
    }

    @Override
    public void set(BindingSetStatementContext<LocalDate> context) throws SQLException {
        context.statement().setObject(context.index(), context.value());
    }

    @Override
    public void get(BindingGetResultSetContext<LocalDate> context) throws SQLException {
        context.value(context.resultSet().getObject(context.index(), LocalDate.class));
    }
}
