package dev.bowsprit.core.owners;

import java.util.Collection;
import java.nio.file.Files;
import java.util.HashMap;
import java.io.IOException;
import dev.bowsprit.api.github.Login;
import java.util.Map;
import java.util.Optional;
import java.nio.file.Path;
import java.util.Set;
import java.io.UncheckedIOException;
import dev.bowsprit.core.config.yaml.YamlException;

import java.nio.file.LinkOption;

/** A folder, seen as git would store it: links are not followed. Everyone counts as a collaborator. */
record Folder(Path root) implements Source {
    @Override
    public String id() {
        return root.toString();
    }

    @Override
    public Map<String, Optional<String>> files(Collection<String> paths) {
        var found = new HashMap<String, Optional<String>>();
        paths.forEach(path -> regularFile(path).ifPresent(file -> found.put(path, textOf(file))));
        return found;
    }

    @Override
    public Set<Login> collaboratorsAmong(Set<Login> logins) {
        return logins;
    }

    private Optional<Path> regularFile(String path) {
        var file = root;
        for (var name : path.split("/")) {
            file = file.resolve(name);
            if (name.equals("..") || Files.isSymbolicLink(file)) {
                return Optional.empty();
            }
        }
        return Optional.of(file).filter(found -> Files.isRegularFile(found, LinkOption.NOFOLLOW_LINKS));
    }

    private static Optional<String> textOf(Path file) {
        try {
            return Optional.of(Reading.YAML.textOf(file));
        } catch (YamlException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot read " + file + ": " + e, e);
        }
    }
}
