package org.gridtally.store.legacy;

import static org.gridtally.store.schema.tables.Cluster.CLUSTER;
import static org.gridtally.store.schema.tables.Owner.OWNER;
import static org.gridtally.store.schema.tables.RollupOwner.ROLLUP_OWNER;
import static org.gridtally.store.schema.tables.RollupVo.ROLLUP_VO;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.gridtally.core.legacy.Logs;
import org.gridtally.core.legacy.Slot;
import org.gridtally.core.rules.Vo;
import org.gridtally.core.run.Owner;
import org.gridtally.core.tally.Basis;
import org.gridtally.core.time.Period;
import org.gridtally.store.db.Rows;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** The stored runs as rivals of legacy reports, read from the daily rollups. */
record StoredLogs(DSLContext sql) implements Logs {
    @Override
    public NavigableMap<LocalDate, Long> jobsByDay(Slot slot) {
        NavigableMap<LocalDate, Long> jobs = new TreeMap<>();
        Rows.forEach(
                sql.select(ROLLUP_VO.PERIOD_START, DSL.sum(ROLLUP_VO.JOBS))
                        .from(ROLLUP_VO)
                        .join(CLUSTER)
                        .on(CLUSTER.CLUSTER_ID.eq(ROLLUP_VO.CLUSTER_ID))
                        .where(
                                ROLLUP_VO.PERIOD_KIND.eq(Period.DAY.key()),
                                ROLLUP_VO.PERIOD_START.between(
                                        slot.days().first(), slot.days().last()),
                                CLUSTER.CLUSTER_.eq(slot.cluster()),
                                ROLLUP_VO.BATCH_SYSTEM.eq(slot.batchSystem().key()),
                                ROLLUP_VO.JOBS.gt(0L))
                        .groupBy(ROLLUP_VO.PERIOD_START),
                row -> jobs.put(row.getObject(1, LocalDate.class), row.getLong(2)));
        return jobs;
    }

    @Override
    public void forEach(Slot slot, Usage usage) {
        List<Field<?>> keys = List.of(
                ROLLUP_OWNER.VO,
                ROLLUP_OWNER.VO_KIND,
                OWNER.ACCOUNT,
                OWNER.USER_NAME,
                OWNER.GROUP_NAME,
                OWNER.PARTITION_NAME,
                OWNER.QOS);
        Rows.forEach(
                sql.select(keys)
                        .select(SumColumns.of(ROLLUP_OWNER, Basis.ENDED))
                        .from(ROLLUP_OWNER)
                        .straightJoin(OWNER)
                        .on(OWNER.OWNER_ID.eq(ROLLUP_OWNER.OWNER_ID))
                        .straightJoin(CLUSTER)
                        .on(CLUSTER.CLUSTER_ID.eq(OWNER.CLUSTER_ID))
                        .where(
                                ROLLUP_OWNER.PERIOD_KIND.eq(Period.DAY.key()),
                                ROLLUP_OWNER.PERIOD_START.between(
                                        slot.days().first(), slot.days().last()),
                                CLUSTER.CLUSTER_.eq(slot.cluster()),
                                OWNER.BATCH_SYSTEM.eq(slot.batchSystem().key()))
                        .groupBy(keys),
                row -> usage.accept(owner(row, 3, slot), vo(row, 1), SumColumns.read(row, keys.size() + 1)));
    }

    /** From the account, user, group, partition and QOS, in that order. */
    static Owner owner(ResultSet row, int column, Slot slot) throws SQLException {
        return new Owner(
                slot.cluster(),
                slot.batchSystem(),
                row.getString(column),
                row.getString(column + 1),
                row.getString(column + 2),
                row.getString(column + 3),
                row.getString(column + 4));
    }

    /** From the name and the kind. */
    static Vo vo(ResultSet row, int column) throws SQLException {
        return new Vo(
                row.getString(column), Vo.Kind.valueOf(row.getString(column + 1).toUpperCase(Locale.ROOT)));
    }
}
