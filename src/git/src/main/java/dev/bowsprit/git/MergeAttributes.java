package dev.bowsprit.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.attributes.Attribute;
import org.eclipse.jgit.attributes.AttributesNode;
import org.eclipse.jgit.attributes.AttributesRule;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** Which merge driver the {@code .gitattributes} files of a tree choose for a path. */
final class MergeAttributes {
    /** A driver that needs configuration is a text merge, as it is in a git that lacks that configuration. */
    enum Driver {
        TEXT,
        BINARY,
        UNION
    }

    private static final String MACRO = "[attr]";

    private final ObjectStore store;
    private final ObjectId root;
    private final Map<String, List<AttributesRule>> rulesByDirectory = new HashMap<>();

    MergeAttributes(ObjectStore store, ObjectId root) {
        this.store = store;
        this.root = root;
    }

    /** The innermost file decides, and in it the last line that speaks of merging. */
    Driver driverFor(String path) {
        return Stream.concat(TreePaths.ancestors(path), Stream.of(""))
                .flatMap(directory -> chosenIn(directory, path).stream())
                .findFirst()
                .orElse(Driver.TEXT);
    }

    private Optional<Driver> chosenIn(String directory, String path) {
        var relative = TreePaths.readable(directory.isEmpty() ? path : path.substring(directory.length() + 1));
        return lastChoice(
                rulesIn(directory).stream()
                        .filter(rule -> !rule.getPattern().startsWith(MACRO) && rule.isMatch(relative, false))
                        .flatMap(rule -> rule.getAttributes().stream()),
                new HashSet<>());
    }

    private Optional<Driver> lastChoice(Stream<Attribute> attributes, Set<String> decided) {
        var lastFirst = attributes.collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(lastFirst);
        for (var attribute : lastFirst) {
            var choice = decided.add(attribute.getKey()) ? choiceOf(attribute, decided) : Optional.<Driver>empty();
            if (choice.isPresent()) {
                return choice;
            }
        }
        return Optional.empty();
    }

    private Optional<Driver> choiceOf(Attribute attribute, Set<String> decided) {
        if (attribute.getKey().equals("merge")) {
            return Optional.of(driverOf(attribute));
        }
        if (attribute.getState() != Attribute.State.SET) {
            return Optional.empty();
        }
        if (attribute.getKey().equals("binary")) {
            return Optional.of(Driver.BINARY);
        }
        var macro = rulesIn("").stream().filter(rule -> rule.getPattern().equals(MACRO + attribute.getKey()));
        return lastChoice(macro.flatMap(rule -> rule.getAttributes().stream()), decided);
    }

    private static Driver driverOf(Attribute merge) {
        if (merge.getState() == Attribute.State.UNSET || "binary".equals(merge.getValue())) {
            return Driver.BINARY;
        }
        return "union".equals(merge.getValue()) ? Driver.UNION : Driver.TEXT;
    }

    private List<AttributesRule> rulesIn(String directory) {
        return rulesByDirectory.computeIfAbsent(directory, this::read);
    }

    private List<AttributesRule> read(String directory) {
        var node = new AttributesNode();
        Optional.ofNullable(store.file(root, TreePaths.join(directory, Constants.DOT_GIT_ATTRIBUTES)))
                .filter(Entry::isRegularFile)
                .flatMap(file -> Text.read(store, file.id()))
                .ifPresent(text -> Io.run(() -> node.parse(new ByteArrayInputStream(withoutBom(text)))));
        return node.getRules();
    }

    private static byte[] withoutBom(Text text) {
        return new String(text.getRawContent(), UTF_8)
                .replaceFirst("^\uFEFF", "")
                .getBytes(UTF_8);
    }
}
