package countersign.agent.copilot;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.call.RealPath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How Copilot CLI was started, as its hook saw it. The console cannot look for itself: the agent may be in a container.
 *
 * @param folder the user's settings; null if the hook did not say
 * @param temporary the folder for temporary files, likewise
 * @param words the command line
 * @param exact whether the words are the very arguments, and not text that was split at spaces
 * @param variable whether {@code COPILOT_ALLOW_ALL} is set
 */
record Launch(@Nullable Path folder, @Nullable Path temporary, List<String> words, boolean exact, boolean variable) {
    /** Prints what {@link #read} takes. Where there is no /proc, ps ends its line with no NUL. */
    static final String PRINTER = """
            { printf '%s\\000' "${COPILOT_HOME:-$HOME/.copilot}" "${TMPDIR:-/tmp}" "$COPILOT_ALLOW_ALL"; \
            cat /proc/$PPID/cmdline || ps -ww -o args= -p $PPID; } 2>/dev/null | base64 | tr -d '\\n'""";

    private static final Launch UNKNOWN = new Launch(null, null, List.of(), false, false);

    /** A client can then give it rules, or refuse its requests, over the wire. The last two move or add settings. */
    private static final Pattern DRIVEN = Pattern.compile(
            "--(acp|server|ui-server|headless|stdio|port|connect|ahp|environment-host|config-dir|plugin-dir)\\b.*");

    private static final Set<String> NO_PROMPTS =
            Set.of("--allow-all-tools", "--allow-all", "--yolo", "--assisted-approval");

    static Launch read(String encoded) {
        String text;
        try {
            text = new String(Base64.getMimeDecoder().decode(encoded), UTF_8);
        } catch (IllegalArgumentException _) {
            return UNKNOWN;
        }
        String[] parts = text.split("\0", 4);
        Path folder = parts.length < 4 ? null : RealPath.parse(parts[0]);
        if (folder == null || !folder.isAbsolute()) {
            return UNKNOWN;
        }
        boolean exact = parts[3].endsWith("\0");
        return new Launch(
                folder,
                parts[1].startsWith("/") ? RealPath.parse(parts[1]) : null,
                List.of(parts[3].split(exact ? "\0" : "\\s+", 0)),
                exact,
                !Set.of("", "false", "0").contains(parts[2]));
    }

    /** Whether it is the program itself, and any deny rule that it was given can be read from its words. */
    boolean showsAllRules() {
        return !words.isEmpty()
                && ("/" + words.getFirst()).endsWith("/copilot")
                && words.stream().noneMatch(word -> DRIVEN.matcher(word).matches())
                && (exact || words.stream().noneMatch(word -> word.startsWith("--deny")));
    }

    boolean allowsAll() {
        return variable || words.stream().anyMatch(NO_PROMPTS::contains);
    }

    boolean has(String option) {
        return words.contains(option);
    }

    /** All that follows the option up to the next one, wherever it is given. */
    List<String> values(String option) {
        List<String> values = new ArrayList<>();
        boolean within = false;
        for (String word : words) {
            if (word.startsWith(option + "=")) {
                values.add(word.substring(option.length() + 1));
                within = true;
            } else if (word.startsWith("-")) {
                within = word.equals(option);
            } else if (within) {
                values.add(word);
            }
        }
        return values;
    }
}
