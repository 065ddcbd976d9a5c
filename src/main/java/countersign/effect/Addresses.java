package countersign.effect;

import countersign.call.Hosts;
import countersign.effect.program.Role;
import countersign.shell.Word;
import countersign.text.Json;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns the addresses that a step is given into its effects. */
final class Addresses {

    private static final Pattern SCHEME = Pattern.compile("(?i)([a-z][a-z0-9+.-]*+):/");
    private static final Pattern SCP = Pattern.compile("(?:[\\w.-]++@)?([\\w.-]++):.*", Pattern.DOTALL);
    /** Git hands whatever has a colon before its first slash to ssh. */
    private static final Pattern REMOTE = Pattern.compile("[^/:]*+:");
    /** Except over HTTP, git decodes the whole address and then takes a host in brackets from anywhere in it. */
    private static final Pattern HIDDEN_HOST = Pattern.compile("(?!https?://)[^\\[%]*+[\\[%]");

    private Addresses() {}

    static void url(Word word, Step step, PathReader paths) {
        Matcher scheme = SCHEME.matcher(word.value());
        String name = scheme.lookingAt() ? scheme.group(1).toLowerCase(Locale.ROOT) : "";
        if (name.equals("file")) {
            paths.read(Role.READ, word.slice(scheme.end() - 1, word.value().length()));
            step.block("it reads a file by its URL");
            return;
        }
        if (!name.isEmpty() && !Set.of("http", "https", "ssh", "git").contains(name)) {
            step.add(EffectKind.PUBLISH);
        }
        fetch(Hosts.of(Json.object().put("url", name.isEmpty() ? "http://" + word.value() : word.value())), step);
        if (word.isComputed()) {
            step.block(PathReader.UNKNOWN_WORD);
            if (!word.startsLiterally(word.value().indexOf('/', name.length() + 3) + 1)
                    || word.value().indexOf('/', name.length() + 3) < 0) {
                step.effects.add(Effect.of(EffectKind.FETCH, Effect.UNKNOWN_HOST));
            }
        }
    }

    static void repository(Word word, Step step, PathReader paths) {
        String text = word.value();
        Matcher scp = SCP.matcher(text);
        if (text.contains("::") || word.isComputed()) {
            step.block(PathReader.UNKNOWN_WORD);
            if (text.contains("::")) {
                step.add(EffectKind.CODE);
            }
        } else if (text.contains("://") || REMOTE.matcher(text).lookingAt()) {
            if (HIDDEN_HOST.matcher(text).lookingAt()) {
                unknownHost(step);
            }
            if (text.contains("://")) {
                url(word, step, paths);
            } else if (scp.matches()) {
                url(Word.literal("ssh://" + scp.group(1)), step, paths);
            } else {
                unknownHost(step);
            }
            // A grant to push to the project's remotes is none to push to any address.
            if (step.has(EffectKind.PUBLISH)) {
                step.effects.add(Effect.of(EffectKind.PUBLISH, text));
            }
        } else if (text.startsWith(".") || text.contains("/")) {
            paths.read(Role.SEARCH, word);
        }
    }

    static void fetch(Hosts hosts, Step step) {
        hosts.names().forEach(host -> step.effects.add(new Effect(EffectKind.FETCH, host, null, true)));
        if (hosts.doubtful() || hosts.names().isEmpty()) {
            unknownHost(step);
        }
    }

    private static void unknownHost(Step step) {
        step.effects.add(Effect.of(EffectKind.FETCH, Effect.UNKNOWN_HOST));
        step.block("it is not certain which host it reaches");
    }
}
