package org.gridtally.core.rules;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.gridtally.core.BadValue;
import org.gridtally.core.Text;
import org.gridtally.core.settings.Section;

/** Shell patterns with {@code *}, {@code ?} and {@code [a-z]}, of which one must match. No patterns match all. */
final class Globs {
    private final List<Pattern> patterns;

    private Globs(List<Pattern> patterns) {
        this.patterns = patterns;
    }

    static Globs read(Section section, String key) {
        if (section.has(key) && section.texts(key).isEmpty()) {
            section.fault(key, "is an empty list, which nothing could match: leave the key out, or give a pattern");
        }
        return new Globs(section.values(key, Globs::compile));
    }

    boolean match(String name) {
        for (Pattern pattern : patterns) {
            if (pattern.matcher(name).matches()) {
                return true;
            }
        }
        return patterns.isEmpty();
    }

    private static Pattern compile(String glob) {
        Matcher token = Pattern.compile("(\\*+)|(\\?)|\\[([!^]?)([\\w.-]+)]|[^*?\\[]+|(\\[)")
                .matcher(glob);
        StringBuilder regex = new StringBuilder();
        while (token.find()) {
            if (token.group(5) != null) {
                throw new BadValue(Text.quoted(glob) + " has a bracket that is not a set of characters such as [0-9]");
            } else if (token.group(4) != null) {
                regex.append(token.group(3).isEmpty() ? "[" : "[^")
                        .append(token.group(4))
                        .append(']');
            } else {
                regex.append(
                        token.group(1) != null ? ".*" : token.group(2) != null ? "." : Pattern.quote(token.group()));
            }
        }
        try {
            return Pattern.compile(regex.toString(), Pattern.DOTALL);
        } catch (IllegalArgumentException e) {
            throw new BadValue(Text.quoted(glob) + " has a range that runs backwards");
        }
    }
}
