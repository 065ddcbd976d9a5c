package countersign.effect;

import static java.util.Objects.requireNonNull;

import countersign.call.Patch;
import countersign.effect.language.Awk;
import countersign.effect.language.Queries;
import countersign.effect.language.Sed;
import countersign.effect.place.Place;
import countersign.effect.program.NameList;
import countersign.effect.program.Prints;
import countersign.effect.program.Role;
import countersign.effect.program.Row;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.effect.program.Usage.Use;
import countersign.shell.Word;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads one program with its words into a step, by its row in the table. */
final class ProgramReader {

    private static final Pattern SYSTEM_FOLDER =
            Pattern.compile("(/usr(/local)?|/opt/homebrew|/run/current-system/sw)?/s?bin/[^/]++");
    private static final Pattern VERSION = Pattern.compile("(?<=.)@(latest|[~^]?\\d[\\w.]*+)$");
    private static final Pattern FILE_NAME = Pattern.compile("\\.[a-wyzA-Z]\\w{0,5}$|[*?\\[\\\\]|^:");
    private static final Pattern ASSIGNING_FORMAT = Pattern.compile("%[-+ #'.*\\dhlLjzt]*+n");
    private static final Pattern REMOTE = Pattern.compile("[\\w.@-]++:");
    private static final NameList GNU_PROGRAMS = new NameList("programs that macOS also has with a g");
    private static final Set<EffectKind> IN_FOLDER =
            EnumSet.of(EffectKind.COMMIT, EffectKind.BUILD, EffectKind.QUERY, EffectKind.RUN);
    private static final NameList CODE_ARGUMENTS = new NameList("arguments that load code");
    private static final int MAX_GUESSES = 3;

    private final Reading reading;
    private final List<Word> words;
    private final Context context;
    private final Step step;
    private final PathReader paths;
    private final InnerCommands inner;

    private ProgramReader(Reading reading, List<Word> words, Context context) {
        this.reading = reading;
        this.words = words;
        this.context = context;
        this.step = new Step(Step.Kind.PROGRAM, context.span(), words, context.folders());
        this.paths = new PathReader(reading, step);
        this.inner = new InnerCommands(reading, step, context);
    }

    static Step read(Reading reading, List<Word> words, Context context) {
        if (!reading.afford(words, context.depth())) {
            return new ProgramReader(reading, words, context).step;
        }
        List<Word> usual = underUsualName(words, reading);
        Word first = usual.getFirst();
        Usage usage = first.isLiteral() ? Usage.of(reading.table, first.name(), usual, reading.open) : null;
        if (usage == null) {
            return new ProgramReader(reading, words, context).unknown();
        }
        // An option such as git's -C moves all the rest.

        Context here = context;
        for (Use use : usage.uses()) {
            if (use.role() == Role.FOLDER) {
                here = here.in(
                        new PathReader(reading, new Step(Step.Kind.SHELL, context.span(), List.of(), here.folders()))
                                .folders(use.word()));
            }
        }
        var reader = new ProgramReader(reading, words, here);
        reader.step.start = context.folders();
        reader.known(usage, usual.size() - words.size());
        boolean system = !words.getFirst().value().contains("/")
                || SYSTEM_FOLDER.matcher(words.getFirst().value()).matches();
        if (!usual.equals(words)) {
            if (!usual.getFirst().value().equalsIgnoreCase(words.getFirst().name())) {
                reader.step.spellings.add(usual);
            }
            reader.step.add(EffectKind.RUN);
        }
        if (!system) {
            new ProgramReader(reading, words, context).byPath(reader.step);
        }
        return reader.step;
    }

    /** {@code GIT}, {@code git.exe}, zsh's {@code =git} and {@code git-push} may all be git, and {@code grm} may be rm. */
    private static List<Word> underUsualName(List<Word> words, Reading reading) {
        Word first = words.getFirst();
        String name = first.name();
        String usual = name.substring(name.startsWith("=") ? 1 : 0).toLowerCase(Locale.ROOT);
        usual = usual.endsWith(".exe") || usual.endsWith(".cmd") ? usual.substring(0, usual.length() - 4) : usual;
        usual = usual.startsWith("g") && GNU_PROGRAMS.has(usual.substring(1)) ? usual.substring(1) : usual;
        if (!first.isLiteral()
                || (usual.equals(name) && !name.startsWith("git-"))
                || usual.isEmpty()
                || reading.table.named(name) != null) {
            return words;
        }
        Stream<String> names = usual.startsWith("git-") ? Stream.of("git", usual.substring(4)) : Stream.of(usual);
        return Stream.concat(names.map(Word::literal), words.stream().skip(1)).toList();
    }

    private Step unknown() {
        Word program = words.getFirst();
        inFolder(EffectKind.RUN);
        List<Word> arguments = words.subList(1, words.size());
        arguments.forEach(paths::argument);
        reading.unread(arguments, step.folders());
        guess(1);
        if (!program.isLiteral()) {
            step.block("its program is known only when it runs");
            // It may turn out to be a shell.
            reading.opaque |= context.input() != null
                    && arguments.stream().allMatch(word -> word.value().startsWith("-"));
        } else if (program.value().contains("/")) {
            inner.file(program, true, 0);
            elsewhere(program);
        }
        step.runsDownload |= reading.mayBeDownloaded(program);
        step.output = withOrigin(step.output);
        return step;
    }

    /** A program outside the system's folders may be anything, unless it is the project's own copy of a build tool. */
    private void byPath(Step known) {
        inner.file(words.getFirst(), true, 0);
        elsewhere(words.getFirst());
        known.effects.addAll(step.effects);
        known.inner.addAll(step.inner);
        boolean own = reading.places.of(words.getFirst(), step.folders()).stream()
                .allMatch(place -> place.written() != null
                        && reading.places.fromRoot(place.written()).isPresent());
        if (!own || known.withInner().stream().noneMatch(each -> each.has(EffectKind.BUILD))) {
            inFolder(EffectKind.RUN);
            known.effects.addAll(step.effects);
        }
    }

    private void elsewhere(Word program) {
        if (!SYSTEM_FOLDER.matcher(program.value()).matches()) {
            reading.places.of(program, step.folders()).stream()
                    .filter(place -> place.written() != null
                            && reading.places.fromRoot(place.written()).isEmpty())
                    .forEach(place -> paths.read(Role.LIST, place));
        }
    }

    /** An unknown program may be a wrapper, and its subcommand may say what it does. */
    private void guess(int from) {
        suggest(from);
        int guesses = context.depth() > MAX_GUESSES ? MAX_GUESSES : 0;
        for (int at = from; at < words.size() - 1 && guesses < MAX_GUESSES; at++) {
            Row row = words.get(at).isLiteral() && !words.get(at).value().startsWith("@")
                    ? reading.table.named(
                            reading.table.mainName(words.get(at).name()).getFirst())
                    : null;
            // Only a shell could run its own commands, but a program may have an eval of its own.
            if (row != null && (!row.has(Trait.BUILTIN) || row.operands().contains(Role.JOINED))) {
                inner.guess(words.subList(at, words.size()), at);
                guesses++;
            }
        }
    }

    private void suggest(int from) {
        Verbs.suggested(words.subList(from, words.size()))
                .forEach(kind -> step.effects.add(Effect.of(kind, step.name()).doubted()));
    }

    /** {@code shift} is how many more words the usage has than the step. */
    private void known(Usage usage, int shift) {
        step.usage = usage;
        if (usage.named() > 1 && usage.plain().size() < words.size() + shift) {
            step.spellings.add(usage.plain());
        }
        if (asksAboutItself(usage)) {
            step.add(EffectKind.READ);
            return;
        }
        Set<EffectKind> kinds = EnumSet.noneOf(EffectKind.class);
        kinds.addAll(usage.effects());
        if (usage.has(Trait.VERBS) && usage.hasUnknownOperands() && kinds.remove(EffectKind.RUN)) {
            kinds.add(Verbs.ofClient(usage));
        }
        if (!usage.unknownOptions().isEmpty() && !usage.has(Trait.ANY_OPTION)) {
            kinds.add(EffectKind.RUN);
        }
        for (EffectKind kind : kinds) {
            if (IN_FOLDER.contains(kind)) {
                inFolder(kind);
            } else {
                step.add(kind);
            }
        }
        if (usage.has(Trait.HERE)) {
            paths.read(Role.LIST, Word.literal("."));
        }
        if (usage.isUndecided()) {
            step.block(PathReader.UNKNOWN_WORD);
        }
        // A command may come out of such a word.
        reading.opaque |= words.stream().anyMatch(Word::splits)
                && usage.rolesToCome().stream().anyMatch(Role::takesRest);
        if (usage.fileMayBeOption()) {
            step.block("the name of a file could be taken for an option; start the pattern with ./");
        }
        if (usage.has(Trait.BUILTIN) && !usage.effects().contains(EffectKind.READ)) {
            step.changesShell = true;
            step.block("it changes the shell in a way that is not followed");
        }
        reading.listsLinks |= Outputs.mayNameLinks(usage, words);
        for (Use use : usage.uses()) {
            use(usage, use.role(), use.word(), Math.max(0, use.at() - shift));
        }
        noteRevisions(usage);
        GitCredentials.addShown(usage, step, reading.places);
        reading.unread(
                usage.uses().stream()
                        .filter(use -> use.role() == Role.ARGUMENT)
                        .sorted(Comparator.comparingInt(Use::at))
                        .map(Use::word)
                        .toList(),
                step.folders());
        if (usage.hasUnknownOperands()
                && !usage.has(Trait.VERBS)
                && usage.effects().equals(Set.of(EffectKind.RUN))) {
            guess(Math.max(1, usage.named() - shift));
        }
        if (usage.input() != null) {
            input(usage, usage.input());
        } else if (step.has(EffectKind.RUN) && context.input() != null) {
            context.input().texts().forEach(text -> reading.unread(text, step.folders()));
        }
        step.output = withOrigin(Outputs.of(usage, step, context, reading.places));
        if (usage.prints() == Prints.INPUT || step.has(EffectKind.FETCH)) {
            usage.uses().stream()
                    .filter(use -> use.role() == Role.WRITE)
                    .forEach(use ->
                            paths.fill(reading.places.of(use.word(), step.folders()), step.output, context.span()));
        }
        if (usage.has(Trait.RUNNER)) {
            step.inner.forEach(each -> each.effects.addAll(atFolders(EffectKind.BUILD, each)));
        }
        if (usage.has(Trait.LAUNCHER) && !step.inner.stream().allMatch(each -> isOwnBuildTool(usage, each))) {
            inFolder(EffectKind.RUN);
        }
        // What the call has read may be sent along in such a word.
        if (step.has(EffectKind.FETCH) && words.stream().anyMatch(Word::isComputed)) {
            step.block(PathReader.UNKNOWN_WORD);
        }
        if (step.has(EffectKind.PUBLISH)) {
            words.stream()
                    .filter(word -> REMOTE.matcher(word.value()).lookingAt() && !step.isText(word))
                    .forEach(word -> reading.unread(word, step.folders()));
        }
        if (usage.prints() == Prints.FORMAT
                && usage.operands().size() > 1
                && assigns(usage.operands().getFirst())) {
            step.add(EffectKind.CODE);
            step.changesShell = true;
        }
        // That it prints goes without saying once it does anything else.
        if (step.effects.size() > 1) {
            step.effects.remove(Effect.of(EffectKind.READ, step.name()));
        }
    }

    /** Whatever a program makes of a download is one too. */
    private Output withOrigin(Output output) {
        boolean downloaded = step.has(EffectKind.FETCH)
                || context.inputOrUnseen().downloaded()
                || (reading.substitutesDownload && words.stream().anyMatch(reading::mayBeDownloaded))
                || (!reading.written.isEmpty()
                        && step.effects.stream()
                                .filter(effect -> effect.kind() == EffectKind.READ && effect.place() != null)
                                .flatMap(effect -> paths.contentOf(List.of(requireNonNull(effect.place()))).stream())
                                .anyMatch(Output::downloaded));
        return downloaded ? output.fromDownload() : output;
    }

    /** Before {@code --}, git takes a word for a path only if there is such a file. */
    private void noteRevisions(Usage usage) {
        long dashes =
                words.stream().takeWhile(word -> !word.value().equals("--")).count();
        List<Word> first = usage.has(Trait.REVISION_FIRST)
                ? usage.operands().stream().limit(1).toList()
                : List.of();
        for (Use use : usage.uses()) {
            Word word = use.word();
            if ((use.role() == Role.REVISION || first.contains(word))
                    && use.option().isEmpty()
                    && !step.has(EffectKind.SECRET)
                    && word.marked(Word.NAME, Word.QUOTED).isLiteral()
                    && use.at() < dashes) {
                reading.places.of(word, step.folders()).stream()
                        .filter(place -> place.zone() == Place.Zone.PROJECT
                                && (place.isPattern() || !reading.places.exists(requireNonNull(place.path()))))
                        .forEach(place -> step.revisions.addAll(List.of(place, place.withAllBelow())));
            }
        }
    }

    /** In another registry, or under another owner, the name of a build tool may be anybody's package. */
    private boolean isOwnBuildTool(Usage launcher, Step tool) {
        return tool.usage != null
                && reading.table.named(tool.words().getFirst().value()) != null
                && reading.table.areOfOneFamily(
                        launcher.path().getFirst(), tool.usage.path().getFirst())
                && tool.withInner().stream().anyMatch(each -> each.has(EffectKind.BUILD));
    }

    /** The {@code %n} of printf sets the variable that its argument names. */
    private static boolean assigns(Word format) {
        return format.isComputed() || ASSIGNING_FORMAT.matcher(format.value()).find();
    }

    /** A build tool may load the project's code to print its help. */
    private boolean asksAboutItself(Usage usage) {
        String last = words.getLast().value();
        return words.size() == usage.named() + 1
                && usage.plain().size() == words.size()
                && !usage.has(Trait.NO_OPTIONS)
                && !usage.has(Trait.BUILTIN)
                && usage.operands().isEmpty()
                && ((last.equals("--version") && usage.named() == 1)
                        || (last.equals("--help") && !usage.effects().contains(EffectKind.BUILD)));
    }

    private void use(Usage usage, Role role, Word word, int at) {
        switch (role) {
            case TEXT, WORD, MODE, PLACEHOLDER -> plain(usage, role, word, at);
            case SECRET -> reading.secrets.add(new Reading.Secret(word, context.span()));
            case LIST, SEARCH, FOLLOWED, READ, TREE, FOLLOWED_TREE, WRITE, NEW_FOLDER, REWRITE, REMOVE, ERASE, LINK ->
                paths.read(role, word);
            case REVISION -> paths.revision(word);
            case FILTER -> paths.filter(word);
            case DATA -> data(word);
            case INTO -> {
                List<Use> sources = usage.uses().stream()
                        .filter(use -> use.option().isEmpty() && use.role() != Role.INTO)
                        .toList();
                paths.into(
                        word,
                        sources.stream().map(Use::word).toList(),
                        sources.isEmpty() ? Role.READ : sources.getFirst().role());
            }
            case FOLDER ->
                step.folders().stream()
                        .map(reading.places::folder)
                        .filter(place -> place.zone() == Place.Zone.OUTSIDE)
                        .forEach(place -> paths.read(Role.LIST, place));
            case URL -> Addresses.url(word, step, paths);
            case REPOSITORY -> Addresses.repository(word, step, paths);
            case ARGUMENT -> argument(word);
            case BRANCH_OR_PATH -> branchOrPath(word);
            case TASK -> task(usage, word, at);
            case PROGRAM, SHELL_PROGRAM -> {
                paths.argument(word);
                reading.unread(word, step.folders());
                suggest(at + 1);
                inner.file(word, role == Role.SHELL_PROGRAM, at);
                step.runsDownload |= word.value().contains("://");
            }
            case COMMAND -> inner.command(usage.has(Trait.LAUNCHER) ? withoutVersion(word) : word, at);
            case FED -> inner.fed(usage, at);
            case ACTION -> inner.action(usage, at);
            case ELSEWHERE -> inner.elsewhere(at);
            case JOINED -> inner.script(words.subList(at, words.size()), at);
            case SCRIPT -> {
                inner.script(List.of(word), at);
                if (word.isLiteral()) {
                    plain(usage, Role.TEXT, word, at);
                }
            }
            case HOOK -> inner.hook(word, at);
            case CODE -> inner.code(word);
            case UNSEEN -> {
                step.add(EffectKind.CODE);
                reading.opaque = true;
            }
            case SED, AWK -> {
                if (!word.isReadable()
                        || word.marked(Word.NUMBER, Word.QUOTED).hasWildcard()
                        || !(role == Role.SED ? Sed.onlyEdits(word.asCode()) : Awk.onlyPrints(word.asCode()))) {
                    inner.code(word);
                } else {
                    plain(usage, Role.TEXT, word, at);
                }
                // After -i '', what BSD's sed takes for its program is a file to GNU's.
                if (role == Role.SED && usage.operands().indexOf(word) > 0) {
                    reading.places.of(word, step.folders()).stream()
                            .filter(place -> place.path() != null && reading.places.exists(place.path()))
                            .forEach(place -> paths.read(Role.REWRITE, place));
                }
            }
            case JQ, SQL -> query(role, word);
            case PATCH -> ToolReader.patch(Patch.read(word.value()), word.isComputed(), step, paths);
            case ALIAS -> {
                inner.script(
                        List.of(word.slice(
                                word.value().indexOf('=') + 1, word.value().length())),
                        at);
                reading.opaque = true;
            }
            case ASSIGNMENT -> Variables.assign(word, true, step, reading);
            case SETTING -> Variables.configure(usage.path().getFirst(), word, step, reading);
        }
    }

    private void plain(Usage usage, Role role, Word word, int at) {
        boolean passedOn = context.consumed() && (usage.prints() == Prints.WORDS || usage.prints() == Prints.FORMAT);
        if (role == Role.TEXT && !passedOn && word.equals(words.get(at))) {
            step.text.put(word.span(), word);
        }
        if (word.bare('*', 0) >= 0 || word.bare('?', 0) >= 0) {
            paths.listed(word, false);
        }
    }

    private void argument(Word word) {
        paths.argument(word);
        if (CODE_ARGUMENTS.has(word.value().split("=", 2)[0]) && step.has(EffectKind.BUILD)) {
            step.add(EffectKind.CODE);
        }
    }

    private void data(Word word) {
        int file = word.value().matches("(?s)([\\w.\\[\\]-]*+=?)[@<].*")
                ? word.value().replace('<', '@').indexOf('@') + 1
                : 0;
        if (file > 0) {
            paths.read(Role.READ, word.slice(file, (word.value() + ";").indexOf(';', file)));
        } else if (!word.startsLiterally(word.value().indexOf('=') + 2)) {
            step.block(PathReader.UNKNOWN_WORD);
        }
    }

    private void branchOrPath(Word word) {
        Word name = word.marked(Word.NAME, Word.QUOTED).marked(Word.NUMBER, Word.QUOTED);
        boolean path = !name.isLiteral()
                || FILE_NAME.matcher(word.hasWildcard() ? "" : word.value()).find()
                || reading.places.of(name, step.folders()).stream()
                        .anyMatch(place -> place.path() == null || reading.places.exists(place.path()));
        if (path) {
            step.add(EffectKind.DESTROY);
            paths.read(Role.REMOVE, word);
        }
    }

    private void task(Usage usage, Word word, int at) {
        if (Expander.isAssignment(word)) {
            Variables.assign(word, true, step, reading);
            if (word.value().matches("(?s).*[$`;|&<>].*")) {
                inner.code(word);
            }
            return;
        }
        boolean builds = word.isLiteral() && Verbs.isBuildTask(word.value());
        inFolder(builds ? EffectKind.BUILD : EffectKind.RUN);
        // Without a script of that name, some run the program.
        if (!builds && usage.has(Trait.ORDERED) && at < words.size() - 1 && reading.table.named(word.value()) != null) {
            inner.guess(words.subList(at, words.size()), at);
        }
        paths.argument(word);
        inner.file(word, false, 0);
        if (Verbs.destroys(word.value())) {
            step.effects.add(Effect.of(EffectKind.DESTROY, word.value()).doubted());
        } else if (Verbs.publishes(word.value())) {
            step.effects.add(Effect.of(EffectKind.PUBLISH, word.value()).doubted());
        }
    }

    private void query(Role role, Word word) {
        if (!word.isReadable()) {
            step.block(PathReader.UNKNOWN_WORD);
        }
        (role == Role.JQ ? Queries.ofJq(word.value()) : Queries.ofSql(word.value())).forEach(step::add);
        if (role == Role.SQL) {
            reading.unread(word, step.folders());
        }
    }

    private void input(Usage usage, Role role) {
        Output input = context.inputOrUnseen();
        switch (role) {
            case SECRET ->
                input.sources().forEach(word -> reading.secrets.add(new Reading.Secret(word, context.span())));
            case SCRIPT, CODE -> inner.input(input, role == Role.SCRIPT);
            default -> {
                input.texts().forEach(text -> use(usage, role, text, 0));
                if (input.onlyText() == null && context.input() != null) {
                    step.add(EffectKind.CODE);
                }
            }
        }
    }

    private static Word withoutVersion(Word word) {
        Matcher version = VERSION.matcher(word.value());
        return version.find() ? word.slice(0, version.start()) : word;
    }

    private void inFolder(EffectKind kind) {
        step.effects.addAll(atFolders(kind, step));
    }

    private List<Effect> atFolders(EffectKind kind, Step of) {
        Stream<Place> places = of.folders().isEmpty()
                ? Stream.of(Place.UNKNOWN)
                : of.folders().stream().map(reading.places::folder);
        return places.map(place -> new Effect(kind, of.name(), place, true)).toList();
    }
}
