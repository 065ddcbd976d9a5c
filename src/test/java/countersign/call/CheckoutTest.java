package countersign.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckoutTest {
    private Path root;
    private Path main;
    private Path linked;

    @BeforeEach
    void layOut(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        main = root.resolve("main");
        linked = root.resolve("linked");
        write(main.resolve(".git/HEAD"), "ref: refs/heads/main");
    }

    @Test
    void aProjectIsTheGitRootOrElseTheFolder() throws IOException {
        assertThat(Checkout.around(Files.createDirectories(main.resolve("a/b"))).project())
                .isEqualTo(main);
        assertThat(Checkout.around(root.resolve("absent")).project()).isEqualTo(root.resolve("absent"));
    }

    @Test
    void aLinkedWorktreeCountsAsItsMainRepository() throws IOException {
        link(main.resolve(".git"));

        assertThat(Checkout.around(linked)).isEqualTo(new Checkout(linked, main));
        assertThat(Checkout.site(main, linked).roots()).containsExactly(main, linked);
    }

    @Test
    void aWorktreeOfABareRepositoryCountsAsThatRepository() throws IOException {
        Path bare = root.resolve("bare.git");
        write(bare.resolve("HEAD"), "ref: refs/heads/main");
        link(bare);

        assertThat(Checkout.around(linked).project()).isEqualTo(bare);
    }

    @Test
    void aFolderThatOnlyClaimsToBeAWorktreeIsItsOwnProject() throws IOException {
        link(main.resolve(".git"));
        Path forged = root.resolve("forged");
        write(forged.resolve(".git"), Files.readString(linked.resolve(".git")));

        assertThat(Checkout.around(forged).project()).isEqualTo(forged);
    }

    @Test
    void ordinaryFilesOfAProjectCannotVouchForAWorktree() throws IOException {
        write(main.resolve("HEAD"), "ref: refs/heads/main");
        link(main);

        assertThat(Checkout.around(linked).project()).isEqualTo(linked);
    }

    /** The files that {@code git worktree add} writes. */
    private void link(Path repository) throws IOException {
        Path admin = repository.resolve("worktrees/linked");
        write(admin.resolve("gitdir"), linked.resolve(".git").toString());
        write(admin.resolve("commondir"), "../..");
        write(linked.resolve(".git"), "gitdir: " + admin);
    }

    private static void write(Path file, String line) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, line + "\n");
    }

    @Test
    void anEmptyGitFolderMakesNoProjectOfASharedFolderOrInsideARepository(@TempDir Path temp) throws IOException {
        Path shared = Files.setPosixFilePermissions(
                Files.createDirectory(temp.toRealPath().resolve("tmp")), PosixFilePermissions.fromString("rwxrwxrwx"));
        Files.createDirectory(shared.resolve(".git"));
        Path shop = Files.createDirectories(shared.resolve("shop/web/.git"))
                .getParent()
                .getParent();
        assertThat(Checkout.around(shop).project()).isEqualTo(shop);

        Files.writeString(Files.createDirectory(shop.resolve(".git")).resolve("HEAD"), "");
        assertThat(Checkout.around(shop.resolve("web")).project()).isEqualTo(shop);
    }
}
