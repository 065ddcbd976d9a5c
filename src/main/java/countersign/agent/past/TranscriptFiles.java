package countersign.agent.past;

import countersign.text.Words;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The transcripts that are on the disk.
 *
 * @param files the oldest first, so that a call stays where it was made and not in a fork
 * @param problems why folders could not be looked into
 */
public record TranscriptFiles(List<File> files, List<String> problems) {
    private static final int MAX_DEPTH = 8;

    public record File(Path path, long size, long created, long modified) {}

    public static TranscriptFiles of(Transcripts transcripts) {
        List<File> files = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        var visitor = new SimpleFileVisitor<Path>() {
            @Override
            public FileVisitResult visitFile(Path path, BasicFileAttributes file) {
                if (file.isRegularFile() && path.toString().endsWith(".jsonl")) {
                    files.add(new File(
                            path,
                            file.size(),
                            file.creationTime().toMillis(),
                            file.lastModifiedTime().toMillis()));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path path, IOException failure) {
                if (!(failure instanceof NoSuchFileException)) {
                    problems.add(Words.cause(failure));
                }
                return FileVisitResult.CONTINUE;
            }
        };
        for (Path folder : transcripts.folders()) {
            try {
                Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), MAX_DEPTH, visitor);
            } catch (IOException e) {
                problems.add(Words.cause(e));
            }
        }
        files.sort(Comparator.comparingLong(File::created).thenComparing(File::path));
        return new TranscriptFiles(files, problems);
    }

    public long bytes() {
        return files.stream().mapToLong(File::size).sum();
    }
}
