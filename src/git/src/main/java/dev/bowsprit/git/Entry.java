package dev.bowsprit.git;

import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;

/** What a tree holds under one name. */
record Entry(int mode, ObjectId id) {
    /** Old trees hold modes such as 100664, which git reads as the nearest one it writes today. */
    static Entry of(int rawMode, ObjectId id) {
        return new Entry(FileMode.fromBits(rawMode).getBits(), id);
    }

    static Entry directory(ObjectId id) {
        return new Entry(FileMode.TYPE_TREE, id);
    }

    int type() {
        return mode & FileMode.TYPE_MASK;
    }

    boolean isDirectory() {
        return type() == FileMode.TYPE_TREE;
    }

    boolean isRegularFile() {
        return type() == FileMode.TYPE_FILE;
    }
}
