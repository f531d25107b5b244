package dev.bowsprit.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.sandbox.github.git.FileEdit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.FileMode;

/** What one commit changes: {@code Edits.of("a.txt", "one\n").deleting("b.txt").withMessage("Tidy")}. Immutable. */
public final class Edits {
    private final List<FileEdit> files;
    private final Optional<String> message;

    private Edits(List<FileEdit> files, Optional<String> message) {
        this.files = files;
        this.message = message;
    }

    /** An empty commit, until more is added. */
    public static Edits none() {
        return new Edits(List.of(), Optional.empty());
    }

    public static Edits of(String path, String text) {
        return none().writing(path, text);
    }

    public static Edits of(Map<String, String> textByPath) {
        var writes = textByPath.entrySet().stream()
                .map(file -> FileEdit.write(file.getKey(), file.getValue().getBytes(UTF_8), FileMode.REGULAR_FILE));
        return new Edits(writes.toList(), Optional.empty());
    }

    public Edits writing(String path, String text) {
        return writing(path, text.getBytes(UTF_8));
    }

    public Edits writing(String path, byte[] content) {
        return with(FileEdit.write(path, content, FileMode.REGULAR_FILE));
    }

    public Edits writingExecutable(String path, String text) {
        return with(FileEdit.write(path, text.getBytes(UTF_8), FileMode.EXECUTABLE_FILE));
    }

    public Edits linking(String path, String target) {
        return with(FileEdit.write(path, target.getBytes(UTF_8), FileMode.SYMLINK));
    }

    public Edits deleting(String path) {
        return with(FileEdit.delete(path));
    }

    public Edits renaming(String from, String to) {
        return with(FileEdit.rename(from, to));
    }

    /** The whole commit message. Without one, a commit gets the title of its pull request or a plain subject. */
    public Edits withMessage(String text) {
        return new Edits(files, Optional.of(text));
    }

    List<FileEdit> files() {
        return files;
    }

    String messageOr(String fallback) {
        return message.orElse(fallback);
    }

    private Edits with(FileEdit edit) {
        return new Edits(Stream.concat(files.stream(), Stream.of(edit)).toList(), message);
    }
}
