package org.gridtally.core.identity;

import java.util.List;
import org.gridtally.core.run.Run;

/** Where records go: the database, or memory for a report on files. Each run is counted once in either. */
public interface Ledger {
    /**
     * @param records in the order read; the list is the ledger's to reorder
     * @throws WouldCountTwice if they are known under another cluster, zone or kind of id
     */
    void add(List<Run> records);
}
