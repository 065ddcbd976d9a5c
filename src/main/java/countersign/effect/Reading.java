package countersign.effect;

import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.effect.place.SensitiveFiles;
import countersign.effect.place.Wildcards;
import countersign.effect.program.Programs;
import countersign.shell.Script;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** What the readers of one call have found besides its steps, and how much of its limits they have used. */
final class Reading {

    private static final int MAX_CHARS = 4 * Script.MAX_LENGTH;

    /** Words or code that a program gets and that nobody can vouch for. */
    record Unread(String text, Set<Path> folders) {}

    record Secret(Word word, Span command) {}

    final Places places;
    final Programs table;
    final Wildcards wildcards = new Wildcards();

    /** Whether these are the first words of a command, not all of it. */
    final boolean open;

    final Set<Unread> unread = new LinkedHashSet<>();
    final List<Effects.Source> sources = new ArrayList<>();
    final List<Secret> secrets = new ArrayList<>();
    final List<Word> documents = new ArrayList<>();
    final Set<Path> folders = new LinkedHashSet<>();

    /** The files that the call fills itself. */
    final Map<Path, Output> written = new HashMap<>();

    /** The links that the call makes and the folders that it moves, with the step that does. */
    final Map<Path, Step> moved = new HashMap<>();

    /** Whether a credential file is given more than the call spells out. */
    boolean fillsCredentialUnseen;

    /** Whether a link may be among the files that a program of the call has found. */
    boolean listsLinks;

    /** Whether a substitution so far has given a download. Which words hold it is not followed. */
    boolean substitutesDownload;
    /** Whether the call runs code of which nothing can be seen. */
    boolean opaque;

    boolean pastLimit;
    int steps;
    private long chars;
    private final Map<SensitiveFiles, Boolean> projectNames = new HashMap<>();

    Reading(Places places, Programs table, boolean open) {
        this.places = places;
        this.table = table;
        this.open = open;
    }

    /** Counts a command against the limits, and returns whether it may still be read. */
    boolean afford(List<Word> words, int depth) {
        steps++;
        chars += 32;
        for (Word word : words) {
            chars += word.value().length() + 1;
        }
        pastLimit |= chars > MAX_CHARS || depth > Script.MAX_DEPTH;
        return !pastLimit;
    }

    /** Whether the project's own folder has such a name, as a repository of dotfiles may. */
    boolean isProjectNamedAs(SensitiveFiles files) {
        return projectNames.computeIfAbsent(
                files,
                _ -> files.holds(List.of(places.site().project().getFileName().toString()), Place.UNKNOWN));
    }

    /** Whether the word may be, or may name, what a substitution has downloaded. */
    boolean mayBeDownloaded(Word word) {
        return substitutesDownload && (word.isComputed() || word.value().startsWith("/dev/fd/"));
    }

    void unread(Word word, Set<Path> from) {
        unread.add(new Unread(word.value(), from));
    }

    void unread(List<Word> words, Set<Path> from) {
        var text = new StringJoiner(" ");
        words.forEach(word -> text.add(word.value()));
        unread.add(new Unread(text.toString(), from));
    }

    /** Reads what may or may not run here. Nothing but the steps is kept of it. */
    List<Step> guessing(Supplier<List<Step>> reading) {
        boolean wasOpaque = opaque;
        int known = sources.size();
        List<Step> guessed = reading.get();
        opaque = wasOpaque;
        sources.subList(known, sources.size()).clear();
        return guessed;
    }
}
