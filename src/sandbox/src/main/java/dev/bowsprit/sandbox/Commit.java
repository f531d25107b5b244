package dev.bowsprit.sandbox;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;

/**
 * A git commit.
 *
 * @param author as {@code Name <address>}, like {@code committer}
 */
public record Commit(String id, String tree, List<String> parents, String author, String committer, String message) {
    static Commit of(RevCommit commit) {
        return new Commit(
                commit.name(),
                commit.getTree().name(),
                Stream.of(commit.getParents()).map(RevCommit::name).toList(),
                signature(commit.getAuthorIdent()),
                signature(commit.getCommitterIdent()),
                commit.getFullMessage());
    }

    public String subject() {
        return message.lines().findFirst().orElse("");
    }

    private static String signature(PersonIdent person) {
        return person.getName() + " <" + person.getEmailAddress() + ">";
    }
}
