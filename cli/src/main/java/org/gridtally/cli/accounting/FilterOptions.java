package org.gridtally.cli.accounting;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.gridtally.core.report.Dimension;
import picocli.CommandLine.Option;

/** The options that narrow a result to some clusters, VOs, accounts, users or partitions. */
public final class FilterOptions {
    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            split = ",",
            description = "Only these clusters. For files, also the cluster of those that name none.")
    private List<String> clusters = new ArrayList<>();

    @Option(names = "--vo", paramLabel = "NAME", split = ",", description = "Only these VOs.")
    private List<String> vos = new ArrayList<>();

    @Option(names = "--account", paramLabel = "NAME", split = ",", description = "Only these accounts.")
    private List<String> accounts = new ArrayList<>();

    @Option(names = "--user", paramLabel = "NAME", split = ",", description = "Only these users.")
    private List<String> users = new ArrayList<>();

    @Option(names = "--partition", paramLabel = "NAME", split = ",", description = "Only these partitions.")
    private List<String> partitions = new ArrayList<>();

    public List<String> clusters() {
        return clusters;
    }

    public Map<Dimension, Set<String>> filters() {
        Map<Dimension, Set<String>> filters = new EnumMap<>(Dimension.class);
        Map.of(
                        Dimension.CLUSTER,
                        clusters,
                        Dimension.VO,
                        vos,
                        Dimension.ACCOUNT,
                        accounts,
                        Dimension.USER,
                        users,
                        Dimension.PARTITION,
                        partitions)
                .forEach((dimension, values) -> {
                    if (!values.isEmpty()) {
                        filters.put(dimension, Set.copyOf(values));
                    }
                });
        return filters;
    }
}
