package dev.bowsprit.api.github;

import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The files that a pull request changes. */
public interface ChangedFiles {
    interface File {
        String path();

        /** The old path of a renamed file. A copy has none. */
        Optional<String> renamedFrom();

        boolean isDeleted();

        int additions();

        int deletions();
    }

    List<File> list();

    /** False if GitHub cut the list short, as it does at 3,000 files. Nothing may be granted on such a list. */
    boolean isComplete();

    /** Every path touched, both ends of a rename included, in order. */
    default SortedSet<String> paths() {
        var paths = new TreeSet<String>();
        for (var file : list()) {
            paths.add(file.path());
            file.renamedFrom().ifPresent(paths::add);
        }
        return paths;
    }
}
