package countersign.agent.codex;

import countersign.agent.past.Findings;
import countersign.agent.past.Lines;
import countersign.agent.past.Transcripts;
import countersign.grant.StoreFailure;
import countersign.history.conversations.CodexTitles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Codex keeps a file for each conversation and each subagent, and their titles in a database. */
final class CodexTranscripts implements Transcripts {
    private final Path folder;
    private @Nullable Map<String, String> titles;

    CodexTranscripts(Path folder) {
        this.folder = folder;
    }

    @Override
    public List<Path> folders() {
        return List.of(folder.resolve("sessions"), folder.resolve("archived_sessions"));
    }

    @Override
    public Consumer<Lines> reader(Path file, Findings findings) {
        if (titles == null) {
            titles = readTitles();
        }
        return new Rollout(file, findings, titles)::read;
    }

    /** Without them, a conversation is named by its first prompt. */
    private Map<String, String> readTitles() {
        try (DirectoryStream<Path> states = Files.newDirectoryStream(folder, "state_*.sqlite")) {
            // The number in its name grows with its format.
            return StreamSupport.stream(states.spliterator(), false)
                    .max(Comparator.comparingInt((Path path) -> path.toString().length())
                            .thenComparing(Path::toString))
                    .map(CodexTitles::in)
                    .orElse(Map.of());
        } catch (IOException | StoreFailure e) {
            return Map.of();
        }
    }
}
