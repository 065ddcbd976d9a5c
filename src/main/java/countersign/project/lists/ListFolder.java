package countersign.project.lists;

import countersign.grant.StoreFailure;
import countersign.project.file.AtomicFile;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The folder that holds a project's lists, and whether git may see it. Writing throws {@link StoreFailure}. */
record ListFolder(Path path) {
    private static final String GITIGNORE = ".gitignore";
    private static final String IGNORE_ALL = "*\n";

    boolean isShared() {
        return !Files.exists(path.resolve(GITIGNORE));
    }

    void share(boolean shared) {
        Path gitignore = path.resolve(GITIGNORE);
        prepareFor(gitignore);
        try {
            if (shared) {
                Files.deleteIfExists(gitignore);
            } else if (isShared()) {
                AtomicFile.write(gitignore, IGNORE_ALL);
            }
        } catch (IOException e) {
            throw new StoreFailure(gitignore + " cannot be changed: " + Words.cause(e) + ".", e);
        }
    }

    /** Creates the folder if need be, under another name at first: without its {@code .gitignore} it would be shared. */
    void prepareFor(Path file) {
        Path draft = Path.of(path + ".new");
        // A cloned link could point at any file of the person's.
        if (Stream.of(path, file, draft, draft.resolve(GITIGNORE)).anyMatch(Files::isSymbolicLink)) {
            throw new StoreFailure(file + " is behind a symbolic link, and the console does not write through one.");
        }
        if (Files.isDirectory(path)) {
            return;
        }
        try {
            if (!Files.isDirectory(draft)) {
                Files.createDirectory(draft);
            }
            try {
                AtomicFile.write(draft.resolve(GITIGNORE), IGNORE_ALL);
                Files.move(draft, path);
            } finally {
                Files.deleteIfExists(draft.resolve(GITIGNORE));
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new StoreFailure(path + " cannot be created: " + Words.cause(e) + ".", e);
        }
    }
}
