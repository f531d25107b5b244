package dev.bowsprit.github;

import java.time.Clock;

/** What the client remembers between requests. Each part is bounded, and says how it stays true. */
record Knowledge(KnownRepositories repositories, KnownPeople people, FileContents files, FileLists fileLists) {
    static Knowledge empty(Clock clock) {
        return new Knowledge(new KnownRepositories(clock), new KnownPeople(clock), new FileContents(), new FileLists());
    }
}
