package org.gridtally.core.rules;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.gridtally.core.Failure;
import org.gridtally.core.settings.Section;

/** The {@code [[vo]]} and {@code [[benchmark]]} entries: all the configuration that stored totals depend on. */
public final class Rules {
    public static final Rules NONE = read(Section.root());

    /** One value of one key, as it was written. Rules are stored and compared in this form. */
    public record Setting(String section, int ruleNo, String key, String value) {}

    private final List<VoRule> voRules;
    private final List<BenchmarkRule> benchmarks;
    private final List<Setting> settings = new ArrayList<>();

    private Rules(Section root) {
        voRules = root.tables("vo").stream().map(VoRule::read).toList();
        benchmarks = root.tables("benchmark").stream().map(BenchmarkRule::new).toList();
        for (String section : List.of("vo", "benchmark")) {
            int ruleNo = 0;
            for (Section rule : root.tables(section)) {
                ruleNo++;
                Set<String> strays =
                        rule.strays().stream().map(Section.Stray::key).collect(Collectors.toSet());
                for (String key : new TreeSet<>(rule.keys())) {
                    for (String value : strays.contains(key) ? List.<String>of() : rule.texts(key)) {
                        settings.add(new Setting(section, ruleNo, key, value));
                    }
                }
            }
        }
    }

    /** Faults are noted in the section. */
    public static Rules read(Section root) {
        return new Rules(root);
    }

    /** Whether a configuration gives rules at all; {@code vo = []} gives an empty set of them. */
    public static boolean givenIn(Section root) {
        return root.has("vo") || root.has("benchmark");
    }

    public static Rules of(List<Setting> settings) {
        Section root = Section.root();
        grouped(settings).forEach((section, rules) -> {
            List<Section> tables = new ArrayList<>();
            for (Map<String, List<String>> rule : rules.values()) {
                Section table = root.child(section, 0);
                rule.forEach((key, values) -> table.put(key, values.size() == 1 ? values.get(0) : values, 0));
                tables.add(table);
            }
            root.put(section, tables, 0);
        });
        Rules rules = read(root);
        if (!root.faults().isEmpty()) {
            throw new Failure("The stored rules are damaged (" + root.faults().get(0)
                    + "). Run 'gridtally rebuild' with your configuration.");
        }
        return rules;
    }

    public List<Setting> settings() {
        return List.copyOf(settings);
    }

    public int voRuleCount() {
        return voRules.size();
    }

    public int benchmarkCount() {
        return benchmarks.size();
    }

    public Resolver resolver() {
        return new Resolver(voRules, benchmarks);
    }

    /** One line for each entry in which these rules differ from the stored ones; none if they are the same. */
    public List<String> differencesFrom(Rules stored) {
        Map<String, String> given = entries();
        Map<String, String> before = stored.entries();
        Set<String> names = new LinkedHashSet<>(given.keySet());
        names.addAll(before.keySet());
        return names.stream()
                .filter(name -> !Objects.equals(given.get(name), before.get(name)))
                .map(name -> name + ": stored " + before.getOrDefault(name, "nothing") + ", given "
                        + given.getOrDefault(name, "nothing"))
                .toList();
    }

    private Map<String, String> entries() {
        Map<String, String> entries = new LinkedHashMap<>();
        grouped(settings)
                .forEach((section, rules) -> rules.forEach((ruleNo, rule) -> {
                    StringJoiner text = new StringJoiner(", ", "{", "}");
                    rule.forEach((key, values) -> text.add(key + " = \"" + String.join("\" \"", values) + "\""));
                    entries.put("[[" + section + "]] " + ruleNo, text.toString());
                }));
        return entries;
    }

    /** By section, then rule, then key. */
    private static Map<String, Map<Integer, Map<String, List<String>>>> grouped(List<Setting> settings) {
        Map<String, Map<Integer, Map<String, List<String>>>> sections = new LinkedHashMap<>();
        for (Setting setting : settings) {
            sections.computeIfAbsent(setting.section, name -> new TreeMap<>())
                    .computeIfAbsent(setting.ruleNo, no -> new TreeMap<>())
                    .computeIfAbsent(setting.key, key -> new ArrayList<>())
                    .add(setting.value);
        }
        return sections;
    }
}
