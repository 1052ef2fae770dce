package org.gridtally.cli.config;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.gridtally.core.UsageFailure;
import org.gridtally.core.settings.Section;
import org.gridtally.store.db.Address;

/** The table {@code [database]}. */
public record DatabaseSettings(Optional<String> url, Optional<String> user, Optional<Path> passwordFile) {
    static DatabaseSettings read(Section table) {
        return new DatabaseSettings(table.text("url"), table.text("user"), table.value("password_file", Path::of));
    }

    /** The configured account serves any URL that names no user of its own. */
    public Address address(String chosenUrl) {
        if (chosenUrl.matches(".*[?&]user=.*") && !url.equals(Optional.of(chosenUrl))) {
            return new Address(chosenUrl, null, null);
        }
        return new Address(
                chosenUrl,
                user.orElse(null),
                passwordFile.map(DatabaseSettings::password).orElse(null));
    }

    /** The first line of a file. */
    public static String password(Path file) {
        try {
            return Files.readString(file).lines().findFirst().orElse("");
        } catch (IOException e) {
            throw new UsageFailure("Cannot read the password file " + file
                    + ". Check that it exists, and that this user may read it.");
        }
    }

    @Override
    public String toString() {
        return "[database]";
    }
}
