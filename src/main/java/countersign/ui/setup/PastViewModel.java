package countersign.ui.setup;

import countersign.agent.HookAgent;
import countersign.agent.past.ImportReport;
import countersign.agent.past.PastImport;
import countersign.agent.past.TranscriptFiles;
import countersign.agent.past.Transcripts;
import countersign.history.recording.ActivityLog;
import countersign.project.config.ConfigFile;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** One agent's transcripts, and their import. An import goes on while its screen is hidden. */
final class PastViewModel {
    private record Found(int files, long bytes, List<String> problems) {}

    final StringProperty found = new SimpleStringProperty("Looking…");
    final BooleanProperty importable = new SimpleBooleanProperty();
    final BooleanProperty running = new SimpleBooleanProperty();
    final DoubleProperty progress = new SimpleDoubleProperty();
    final StringProperty result = new SimpleStringProperty("");

    private final HookAgent agent;
    private final Transcripts transcripts;
    private final Supplier<PastImport> imports;
    private final ActivityLog activity;
    private final ConfigFile config;
    private final Tasks tasks;
    private final Loader<Found> search;
    private @Nullable PastImport current;
    private volatile double share;

    PastViewModel(
            HookAgent agent,
            Transcripts transcripts,
            Supplier<PastImport> imports,
            ActivityLog activity,
            ConfigFile config,
            Tasks tasks) {
        this.agent = agent;
        this.transcripts = transcripts;
        this.imports = imports;
        this.activity = activity;
        this.config = config;
        this.tasks = tasks;
        this.search = tasks.loader(this::show);
    }

    HookAgent agent() {
        return agent;
    }

    void refresh() {
        search.load(() -> {
            TranscriptFiles files = TranscriptFiles.of(transcripts);
            return new Found(files.files().size(), files.bytes(), files.problems());
        });
    }

    void start() {
        if (running.get()) {
            return;
        }
        PastImport started = imports.get();
        current = started;
        share = 0;
        progress.set(0);
        result.set("");
        running.set(true);
        Runnable showProgress = tasks.coalesced(() -> progress.set(share));
        // Run as a read, since writes take turns and an answer would have to wait for the import.
        tasks.read(
                () -> {
                    activity.flush();
                    ImportReport report = started.run(now -> {
                        // Each step costs the window a frame.
                        if (now - share >= 0.01) {
                            share = now;
                            showProgress.run();
                        }
                    });
                    return report.sentences(config.get().history().keepDays());
                },
                this::ended,
                cause -> ended(List.of("The import stopped. " + cause, "What it had added stays.")));
    }

    void cancel() {
        if (current != null) {
            current.cancel();
        }
    }

    private void ended(List<String> sentences) {
        current = null;
        running.set(false);
        result.set(sentences.stream().map(line -> Visible.line(line, 500)).collect(Collectors.joining("\n")));
    }

    private void show(Found files) {
        importable.set(files.files() > 0);
        String what = files.files() == 0
                ? "No transcripts"
                : Words.count(files.files(), "transcript") + ", " + size(files.bytes()) + ",";
        found.set(Visible.line(
                what + " in " + transcripts.folders().getFirst()
                        + files.problems().stream()
                                .findFirst()
                                .map(cause -> ". Not read: " + cause)
                                .orElse(""),
                500));
    }

    private static String size(long bytes) {
        return bytes >= 1e9
                ? String.format(Locale.ENGLISH, "%.1f GB", bytes / 1e9)
                : bytes >= 1e6
                        ? String.format(Locale.ENGLISH, "%.1f MB", bytes / 1e6)
                        : Math.ceilDiv(bytes, 1000) + " kB";
    }
}
