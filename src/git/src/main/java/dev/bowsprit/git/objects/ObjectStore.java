package dev.bowsprit.git.objects;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jgit.internal.storage.file.FileRepository;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** Reads and writes the objects of one piece of work. Failures are {@link UncheckedIOException}. */
public final class ObjectStore implements AutoCloseable {
    public static final ObjectId EMPTY_TREE = ObjectId.fromString("4b825dc642cb6eb9a060e54bf8d69288fbee4904");
    public static final ObjectId EMPTY_BLOB = ObjectId.fromString("e69de29bb2d1d6434b8b29ae775ad8c2e48c5391");

    private static final int TREES_KEPT = 64;

    private final ObjectInserter inserter;
    private final ObjectReader reader;
    private final boolean keepsWrites;
    private final Map<ObjectId, Map<String, TreeEntry>> recentTrees = new LinkedHashMap<>(TREES_KEPT, 0.75f, true);

    public ObjectStore(Repository repository) {
        this(repository.newObjectInserter(), true);
    }

    private ObjectStore(ObjectInserter inserter, boolean keepsWrites) {
        this.inserter = inserter;
        this.keepsWrites = keepsWrites;
        reader = inserter.newReader();
    }

    /** A store whose new objects are gone once it is closed. */
    public static ObjectStore discardingWrites(FileRepository repository) {
        return new ObjectStore(repository.getObjectDatabase().newPackInserter(), false);
    }

    public RevCommit commit(AnyObjectId id) {
        try (var walk = new RevWalk(reader)) {
            return Unchecked.get(() -> walk.parseCommit(id));
        }
    }

    public RevCommit commit(String id) {
        return commit(ObjectId.fromString(id));
    }

    /** The empty tree if there is no commit, as before a root commit. */
    public ObjectId treeOf(Optional<String> commit) {
        return commit.map(ObjectId::fromString).map(this::treeOf).orElse(EMPTY_TREE);
    }

    public ObjectId treeOf(AnyObjectId commit) {
        return commit(commit).getTree().copy();
    }

    public long size(ObjectId blob) {
        return Unchecked.get(() -> reader.getObjectSize(blob, Constants.OBJ_BLOB));
    }

    public byte[] bytes(ObjectId blob) {
        return Unchecked.get(() -> reader.open(blob, Constants.OBJ_BLOB).getCachedBytes(Integer.MAX_VALUE));
    }

    public InputStream stream(ObjectId blob) throws IOException {
        return reader.open(blob, Constants.OBJ_BLOB).openStream();
    }

    public ObjectId write(int type, byte[] content) {
        return Unchecked.get(() -> inserter.insert(type, content));
    }

    /** The file, link or submodule at a path. */
    public @Nullable TreeEntry file(ObjectId root, String path) {
        var entry = entry(root, path);
        return entry == null || entry.isDirectory() ? null : entry;
    }

    /** The tree at a path; the empty tree if no directory is there. */
    public ObjectId directory(ObjectId root, String path) {
        var entry = path.isEmpty() ? TreeEntry.directory(root) : entry(root, path);
        return entry != null && entry.isDirectory() ? entry.id() : EMPTY_TREE;
    }

    public boolean hasDirectory(ObjectId root, String path) {
        return !directory(root, path).equals(EMPTY_TREE);
    }

    private @Nullable TreeEntry entry(ObjectId root, String path) {
        var tree = root;
        for (var name : path.substring(0, path.lastIndexOf('/') + 1).split("/")) {
            var entry =
                    name.isEmpty() ? TreeEntry.directory(tree) : entries(tree).get(name);
            if (entry == null || !entry.isDirectory()) {
                return null;
            }
            tree = entry.id();
        }
        return entries(tree).get(TreePaths.name(path));
    }

    public Map<String, TreeEntry> entries(ObjectId tree) {
        var entries = recentTrees.computeIfAbsent(tree, this::parseTree);
        if (recentTrees.size() > TREES_KEPT) {
            recentTrees.remove(recentTrees.keySet().iterator().next());
        }
        return entries;
    }

    private Map<String, TreeEntry> parseTree(ObjectId tree) {
        var entries = new LinkedHashMap<String, TreeEntry>();
        for (var parser = parser(tree); !parser.eof(); parser.next()) {
            var name = new String(parser.getEntryPathBuffer(), 0, parser.getEntryPathLength(), ISO_8859_1);
            entries.put(name, TreeEntry.of(parser.getEntryRawMode(), parser.getEntryObjectId()));
        }
        return Collections.unmodifiableMap(entries);
    }

    /** What differs below a directory, in path order. Subtrees that are the same are not opened. */
    public List<FileChange> diff(ObjectId before, ObjectId after, String directory) {
        try (var walk = new TreeWalk(reader)) {
            walk.addTree(parser(directory(before, directory)));
            walk.addTree(parser(directory(after, directory)));
            walk.setRecursive(true);
            walk.setFilter(TreeFilter.ANY_DIFF);
            var changes = new ArrayList<FileChange>();
            while (Unchecked.get(walk::next)) {
                var path = TreePaths.join(directory, new String(walk.getRawPath(), ISO_8859_1));
                changes.add(new FileChange(path, entryAt(walk, 0), entryAt(walk, 1)));
            }
            return changes;
        }
    }

    private static @Nullable TreeEntry entryAt(TreeWalk walk, int side) {
        return walk.getRawMode(side) == 0 ? null : TreeEntry.of(walk.getRawMode(side), walk.getObjectId(side));
    }

    private CanonicalTreeParser parser(ObjectId tree) {
        var parser = new CanonicalTreeParser();
        if (tree.equals(EMPTY_TREE)) {
            parser.reset(new byte[0]);
        } else {
            Unchecked.run(() -> parser.reset(reader, tree));
        }
        return parser;
    }

    @Override
    public void close() {
        try (inserter;
                reader) {
            if (keepsWrites) {
                Unchecked.run(inserter::flush);
            }
        }
    }
}
