package countersign.call;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Optional;

/**
 * The git checkout around a folder, found without running git.
 *
 * @param top the checkout's own top folder, or the folder itself outside git
 * @param project the same, except that a linked worktree counts as its main repository
 */
public record Checkout(Path top, Path project) {
    private static final String POINTER = "gitdir:";
    private static final String BRANCH = "ref: refs/heads/";
    private static final int MAX_POINTER_BYTES = 8192;

    public static Checkout around(Path folder) {
        Path start = real(folder);
        Path marked = null;
        for (Path candidate = start; candidate != null; candidate = candidate.getParent()) {
            Path git = candidate.resolve(".git");
            if (Files.exists(git)) {
                if (isTop(candidate)) {
                    return new Checkout(candidate, mainRepository(git).orElse(candidate));
                }
                // A sandbox may leave an empty one wherever it can write, which must not make all of /tmp one project.
                marked = marked == null && !isShared(candidate) ? candidate : marked;
            }
        }
        Path top = requireNonNullElse(marked, start);
        return new Checkout(top, top);
    }

    /** Whether the folder has a repository of its own, or points to one. */
    public static boolean isTop(Path folder) {
        return Files.exists(folder.resolve(".git/HEAD")) || Files.isRegularFile(folder.resolve(".git"));
    }

    /** Where a call in {@code cwd} is made, for a conversation that belongs to {@code project}. */
    public static Site site(Path project, Path cwd) {
        Checkout here = around(cwd);
        boolean linkedWorktree = here.project.equals(project) && !here.top.equals(project);
        return new Site(cwd, linkedWorktree ? List.of(project, here.top) : List.of(project));
    }

    /** The branch, or "detached at" and a commit. Empty outside git, and where git keeps its references in a table. */
    public Optional<String> branch() {
        Path git = top.resolve(".git");
        return firstLine(pointedAt(git).orElse(git).resolve("HEAD"))
                .map(head -> head.startsWith(BRANCH)
                        ? head.substring(BRANCH.length())
                        : head.matches("\\p{XDigit}{40,64}") ? "detached at " + head.substring(0, 7) : "")
                .filter(name -> !name.isEmpty() && !name.equals(".invalid"));
    }

    /** The repository's own configuration, and that of this worktree. They need not exist. */
    public List<Path> configFiles() {
        Path git = pointedAt(top.resolve(".git")).orElse(top.resolve(".git"));
        return List.of(follow(git, "commondir").orElse(git).resolve("config"), git.resolve("config.worktree"));
    }

    private static Optional<Path> pointedAt(Path git) {
        return firstLine(git)
                .filter(line -> line.startsWith(POINTER))
                .map(line ->
                        real(git.resolveSibling(line.substring(POINTER.length()).strip())));
    }

    private static Optional<Path> mainRepository(Path git) {
        return pointedAt(git)
                // Any folder can claim to be a worktree. It counts only if the repository points back.
                .filter(admin -> follow(admin, "gitdir").equals(Optional.of(git)))
                .flatMap(admin -> follow(admin, "commondir")
                        .filter(common -> common.resolve("worktrees").equals(admin.getParent())))
                // A folder of ordinary files can be laid out like that too, and they are easier to plant.
                .filter(common -> common.endsWith(".git") || isBare(common))
                .map(common -> common.endsWith(".git") ? requireNonNull(common.getParent()) : common);
    }

    private static boolean isBare(Path folder) {
        return Files.exists(folder.resolve("HEAD")) && !Files.exists(folder.resolve(".git"));
    }

    private static Optional<Path> follow(Path folder, String pointerFile) {
        return firstLine(folder.resolve(pointerFile)).map(line -> real(folder.resolve(line)));
    }

    private static Optional<String> firstLine(Path file) {
        try {
            return Files.isRegularFile(file) && Files.size(file) <= MAX_POINTER_BYTES
                    ? Files.readString(file).lines().findFirst().filter(line -> line.indexOf(0) < 0)
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** A remote agent's folder need not exist here. */
    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            return path.toAbsolutePath().normalize();
        }
    }

    private static boolean isShared(Path folder) {
        try {
            return Files.getPosixFilePermissions(folder).contains(PosixFilePermission.OTHERS_WRITE);
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
