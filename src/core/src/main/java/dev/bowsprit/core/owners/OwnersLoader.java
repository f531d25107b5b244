package dev.bowsprit.core.owners;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.owners.Owners;
import dev.bowsprit.core.config.Configuration;
import java.nio.file.Path;

/** Reads OWNERS files on demand. Keep one for the process: it caches, and is safe for many threads. */
public final class OwnersLoader {
    private final ParsedFiles parsed = new ParsedFiles();

    /**
     * The owners at one commit. Nothing is read until they are asked about a path.
     *
     * @param commit a commit's id, never a branch: files are cached under it
     */
    public Owners at(Repository repository, String commit, Configuration configuration) {
        var conventions = Conventions.of(configuration, repository.name());
        return new SourceOwners(new Source.Commit(repository, commit), conventions, parsed);
    }

    /** The owners in a folder, under the default settings. Everyone counts as a collaborator. */
    public static Owners inFolder(Path root) {
        return new SourceOwners(new Folder(root), Conventions.DEFAULT, new ParsedFiles());
    }

    /** The same, under the settings that a configuration has for a repository. */
    public static Owners inFolder(Path root, RepoName repo, Configuration configuration) {
        return new SourceOwners(new Folder(root), Conventions.of(configuration, repo), new ParsedFiles());
    }
}
