package countersign.effect;

import countersign.call.Hosts;
import countersign.effect.place.PathGlob;
import countersign.effect.place.Place;
import countersign.effect.place.Places;
import countersign.effect.place.SensitiveFiles;
import countersign.shell.Span;
import countersign.shell.Word;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.node.StringNode;

/** The commands, paths and hosts that may be meant in text which nobody can vouch for. */
public final class Mentions {

    private static final int MAX_LENGTH = 200;
    private static final Pattern GAPS = Pattern.compile("(?:[\\s\"'`,;&|!(){}\\[\\]\\\\<>]|:::)++");
    private static final Pattern WORD_START = Pattern.compile("(?<![^ =])(?=[\\w./])");
    private static final Pattern LETTERS = Pattern.compile("-\\w{1,8}+");
    private static final Pattern PATH_START = Pattern.compile("^.*[=@:]");

    private final List<Reading.Unread> texts;
    private final Places places;

    Mentions(List<Reading.Unread> texts, Places places) {
        this.texts = texts;
        this.places = places;
    }

    public Stream<String> texts() {
        return texts.stream().map(Reading.Unread::text);
    }

    /** A few words from each place where a command may start, so that both "git push" and ["git", "push"] are seen. */
    public Stream<String> commands() {
        return texts().map(text -> GAPS.matcher(text).replaceAll(" ").strip())
                .flatMap(text -> WORD_START
                        .matcher(text)
                        .results()
                        .map(start -> text.substring(start.end(), Math.min(text.length(), start.end() + MAX_LENGTH))));
    }

    /** Each word as a path, and each whole text, whose spaces may be part of a name. */
    public Stream<Place> places() {
        return texts.stream()
                .flatMap(unread -> Stream.concat(Stream.of(unread.text()), GAPS.splitAsStream(unread.text()))
                        .distinct()
                        .filter(word -> !word.isEmpty() && word.length() <= 2 * MAX_LENGTH)
                        .flatMap(Mentions::pathsIn)
                        .filter(word -> !word.isEmpty())
                        .flatMap(word -> places
                                .of(
                                        word.contains("*") && word.contains("/")
                                                ? Word.of(new Span(0, 0), word, Word.BARE)
                                                : Word.literal(word),
                                        unread.folders().isEmpty()
                                                ? Set.of(places.site().cwd())
                                                : unread.folders())
                                .stream()))
                .filter(place -> place.path() != null);
    }

    public Stream<String> hosts() {
        return texts().flatMap(text -> Stream.concat(
                        Hosts.find(text).stream().map(Hosts.Found::canonical),
                        GAPS.splitAsStream(text)
                                .filter(word -> word.contains(".") && word.length() <= MAX_LENGTH)
                                .map(word -> Hosts.canonical(
                                        word.replaceFirst("^.*@", "").replaceFirst("[:/].*", "")))))
                .filter(Objects::nonNull);
    }

    /** See {@link Hosts#hasUnknown}. */
    public boolean namesUnknownHost() {
        return texts().anyMatch(text -> Hosts.of(StringNode.valueOf(text)).hasUnknown());
    }

    /** Whether one of its words names a credential file. A bare name with an ending is more likely code, as in process.env. */
    public boolean namesCredential() {
        return texts().flatMap(GAPS::splitAsStream)
                .filter(word -> word.length() <= MAX_LENGTH && (word.startsWith(".") || word.contains("/")))
                .anyMatch(word ->
                        SensitiveFiles.CREDENTIALS.holds(PathGlob.of(word).names(), Place.UNKNOWN));
    }

    /** A path may follow an option, stand before the colon of a mount, or follow the a/ or b/ of a diff. */
    private static Stream<String> pathsIn(String word) {
        Matcher letters = LETTERS.matcher(word);
        // Any letter of a cluster may be the option that takes the rest as its value.
        Stream<String> attached = IntStream.rangeClosed(2, letters.lookingAt() ? letters.end() : 0)
                .mapToObj(word::substring);
        return Stream.concat(
                        attached,
                        Stream.of(
                                word,
                                word.substring(0, Math.max(0, word.indexOf(':'))),
                                word.startsWith("a/") || word.startsWith("b/") ? word.substring(2) : ""))
                .filter(each -> !each.isEmpty())
                .map(each -> PATH_START.matcher(each).replaceFirst(""))
                .map(each -> each.startsWith("$HOME") ? "~" + each.substring("$HOME".length()) : each);
    }
}
