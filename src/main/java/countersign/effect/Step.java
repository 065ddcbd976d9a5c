package countersign.effect;

import countersign.effect.place.Place;
import countersign.effect.program.Usage;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing in a call that needs its own cover: a program with its words, a redirection, or a tool's whole work. */
public final class Step {

    public enum Kind {
        PROGRAM,
        /** Variables that are set, for the shell or for the command inside. */
        VARIABLES,
        /** What the shell does itself: redirections and expansions. */
        SHELL,
        TOOL
    }

    private final Kind kind;
    private final Span span;
    private final List<Word> words;
    private final Set<Path> folders;

    final EffectSet effects = new EffectSet();
    final List<Step> inner = new ArrayList<>();
    final List<Step> guesses = new ArrayList<>();
    final List<List<Word>> spellings = new ArrayList<>();
    final Map<Span, Word> text = new LinkedHashMap<>();
    final List<Word> unplaced = new ArrayList<>();
    final Set<Place> revisions = new HashSet<>();
    List<Word> written = List.of();
    Set<Path> start;
    String source = "";
    Output output = Output.UNSEEN;

    @Nullable
    Usage usage;

    @Nullable
    String obstacle;

    int at;
    boolean elsewhere;
    boolean onlyMoves;
    boolean changesShell;
    boolean runsDownload;

    Step(Kind kind, Span span, List<Word> words, Set<Path> folders) {
        this.kind = kind;
        this.span = span;
        this.words = words;
        this.folders = folders;
        this.start = folders;
    }

    public Kind kind() {
        return kind;
    }

    /** The command in the call's own text that leads to it. */
    public Span span() {
        return span;
    }

    /** With braces and known variables filled in. */
    public List<Word> words() {
        return words;
    }

    /** As they stand in a script; empty for a command that another program puts together. */
    public List<Word> written() {
        return written;
    }

    /** The other ways to write it that a refusal knows. */
    public List<List<Word>> spellings() {
        return spellings;
    }

    /** Whether the word is known to be only text, such as a message. */
    public boolean isText(Word word) {
        Word known = text.get(word.span());
        return (known != null && known.source().equals(word.source()))
                || inner.stream().anyMatch(each -> each.isText(word));
    }

    /** The command with its redirections, as it stands; empty if it has none. */
    public String source() {
        return source;
    }

    /** The paths of which it is not known where they lead. */
    public List<Word> unplaced() {
        return unplaced;
    }

    /** Whether the effect's place is most likely a git revision, not a path. Rules still treat it as one. */
    public boolean isRevision(Effect effect) {
        return revisions.contains(effect.place());
    }

    /** Whether it runs code that the call downloads. */
    public boolean runsDownload() {
        return runsDownload;
    }

    /** Where the shell starts it, which an option may change. */
    public Set<Path> start() {
        return start;
    }

    /** Whether all that it does is to change the shell's folder. */
    public boolean onlyMoves() {
        return onlyMoves;
    }

    /** Whether it sets a variable or changes the shell in another way. */
    public boolean changesShell() {
        return changesShell || kind == Kind.VARIABLES;
    }

    /** Where it may run; empty if that cannot be told. */
    public Set<Path> folders() {
        return folders;
    }

    /** Null unless it is a program in the table. */
    public @Nullable Usage usage() {
        return usage;
    }

    /** The command without the options before its subcommands; its own words where that could say something else. */
    public List<Word> plain() {
        return usage != null
                        && usage.isPlainFaithful()
                        && usage.plain().getFirst().equals(words.getFirst())
                ? usage.plain()
                : words;
    }

    /** Its own, without those of the steps inside it. */
    public Set<Effect> effects() {
        return effects;
    }

    /** The commands that it runs. */
    public List<Step> inner() {
        return inner;
    }

    /** The commands that it may run. Their dangers are among its own effects. */
    public List<Step> guesses() {
        return guesses;
    }

    /** Where it begins among the words of the step around it. */
    public int at() {
        return at;
    }

    /** Whether it is certain to be run, but in a container or on another machine. */
    public boolean isElsewhere() {
        return elsewhere;
    }

    /** Why only a grant of the very words covers it, as the end of a sentence; null if a wider one may. */
    public @Nullable String obstacle() {
        return obstacle;
    }

    public boolean has(EffectKind wanted) {
        return effects.has(wanted);
    }

    /** This step and all inside it. */
    public List<Step> withInner() {
        List<Step> all = new ArrayList<>(List.of(this));
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).inner);
        }
        return all;
    }

    /** Its program and subcommands, or its first word. */
    public String name() {
        return usage != null
                ? String.join(" ", usage.path())
                : words.isEmpty() ? "" : words.getFirst().value();
    }

    void add(EffectKind effect) {
        effects.add(Effect.of(effect, name()));
    }

    /** Leaves only a grant of the very words to cover it. The first cause is kept. */
    void block(String cause) {
        obstacle = obstacle == null ? cause : obstacle;
    }
}
