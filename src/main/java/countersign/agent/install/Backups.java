package countersign.agent.install;

import countersign.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Two copies beside a settings file: from before its first change, which is never replaced, and from before its latest. */
record Backups(Path file) {
    /** Where this text is to be kept. */
    Path placeFor(String text) {
        return !Files.exists(first(), LinkOption.NOFOLLOW_LINKS)
                        || textOf(first()).filter(text::equals).isPresent()
                ? first()
                : latest();
    }

    /** Newest first. */
    Stream<String> texts() {
        return Stream.of(latest(), first()).map(Backups::textOf).flatMap(Optional::stream);
    }

    private Path first() {
        return file.resolveSibling(file.getFileName() + ".countersign-backup");
    }

    private Path latest() {
        return file.resolveSibling(file.getFileName() + ".countersign-backup-latest");
    }

    private static Optional<String> textOf(Path backup) {
        try {
            return Optional.ofNullable(FileChange.read(backup));
        } catch (IOException | BadInput _) {
            return Optional.empty();
        }
    }
}
