package dev.bowsprit.sandbox.github.git;

import java.io.IOException;
import java.util.Map;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;

/** One change to the files of a commit. */
@FunctionalInterface
public interface FileEdit {
    void apply(Map<String, DirCacheEntry> files, ObjectInserter objects) throws IOException;

    static FileEdit write(String path, byte[] content, FileMode mode) {
        return (files, objects) -> files.put(path, entry(path, objects.insert(Constants.OBJ_BLOB, content), mode));
    }

    static FileEdit delete(String path) {
        return (files, objects) -> take(files, path);
    }

    static FileEdit rename(String from, String to) {
        return (files, objects) -> {
            var old = take(files, from);
            files.put(to, entry(to, old.getObjectId(), old.getFileMode()));
        };
    }

    private static DirCacheEntry take(Map<String, DirCacheEntry> files, String path) {
        var old = files.remove(path);
        if (old == null) {
            throw new IllegalArgumentException("There is no file " + path);
        }
        return old;
    }

    private static DirCacheEntry entry(String path, ObjectId blob, FileMode mode) {
        var entry = new DirCacheEntry(path);
        entry.setObjectId(blob);
        entry.setFileMode(mode);
        return entry;
    }
}
