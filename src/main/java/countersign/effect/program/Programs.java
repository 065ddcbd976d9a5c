package countersign.effect.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The program table. Only the heads of its rows are read at the start, so that a command does not wait for the rest. */
public final class Programs {

    public static final List<String> FAMILIES = List.of(
            "shell",
            "files",
            "text",
            "system",
            "wrappers",
            "interpreters",
            "git",
            "forges",
            "network",
            "javascript",
            "python",
            "go",
            "rust",
            "jvm",
            "dotnet",
            "ruby",
            "make",
            "packages",
            "containers",
            "cloud",
            "databases");

    private static final Pattern VERSION = Pattern.compile("(?<=[a-z+])-?\\d[\\d.]*+$");

    /** A row as it stands in its file: {@code names subcommands: head}, and the indented lines below. */
    private record Block(List<String> subcommands, String head, String body) {}

    private static final class Standard {
        static final Programs TABLE =
                new Programs(FAMILIES.stream().map(Programs::resource).toList());
    }

    private final Map<String, List<Block>> blocks = new HashMap<>();
    private final Map<String, Integer> families = new HashMap<>();
    private final Map<String, String> aliases = new HashMap<>();
    private final Map<String, List<String>> shorthands = new HashMap<>();
    private final Map<String, Row> rows = new ConcurrentHashMap<>();

    /** Rows of the same name add up. */
    public Programs(List<String> files) {
        for (int family = 0; family < files.size(); family++) {
            index(files.get(family), family);
        }
    }

    public static Programs standard() {
        return Standard.TABLE;
    }

    public static String resource(String name) {
        try (InputStream in = requireNonNull(Programs.class.getResourceAsStream("/programs/" + name + ".txt"), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The programs' main names, and the groups of options, which start with {@code @}. */
    public Set<String> names() {
        return Collections.unmodifiableSet(blocks.keySet());
    }

    public @Nullable Row named(String name) {
        String main = aliases.getOrDefault(name, name);
        return blocks.containsKey(main) ? rows.computeIfAbsent(main, this::build) : null;
    }

    /** The words that a name stands for: {@code docker compose}, or {@code python} for {@code python3.12}. */
    public List<String> mainName(String name) {
        String main = aliases.getOrDefault(name, name);
        if (!blocks.containsKey(main) && !name.isEmpty() && Character.isDigit(name.charAt(name.length() - 1))) {
            Row unversioned = named(VERSION.matcher(name).replaceFirst(""));
            main = unversioned != null && unversioned.has(Trait.VERSIONED) ? unversioned.name : main;
        }
        return shorthands.getOrDefault(name, List.of(main));
    }

    /** Whether both main names stand in one file. */
    public boolean areOfOneFamily(String one, String other) {
        return families.containsKey(one) && families.get(one).equals(families.get(other));
    }

    static List<String> tokens(String text) {
        List<String> tokens = new ArrayList<>();
        for (String token : text.strip().split(" ", -1)) {
            if (!token.isEmpty()) {
                tokens.add(token);
            }
        }
        return tokens;
    }

    private void index(String file, int family) {
        for (int from = 0; from < file.length(); ) {
            int lineEnd = lineEnd(file, from);
            int end = lineEnd;
            while (file.startsWith("\n ", end)) {
                end = lineEnd(file, end + 1);
            }
            String line = file.substring(from, lineEnd).strip();
            if (!line.isEmpty() && !line.startsWith("#")) {
                index(line, file.substring(lineEnd, end), family);
            }
            from = end + 1;
        }
    }

    private void index(String line, String body, int family) {
        int colon = (line + " ").indexOf(": ");
        List<String> path = tokens(colon < 0 ? line : line.substring(0, colon));
        if (colon < 0) {
            shorthands.put(path.getFirst(), path.subList(2, path.size()));
            return;
        }
        for (String program : path.getFirst().split(",", -1)) {
            String[] names = program.split("\\|", -1);
            for (int i = 1; i < names.length; i++) {
                aliases.put(names[i], names[0]);
            }
            if (!blocks.containsKey(names[0])) {
                blocks.put(names[0], new ArrayList<>());
                families.put(names[0], family);
            }
            blocks.get(names[0]).add(new Block(path.subList(1, path.size()), line.substring(colon + 1), body));
        }
    }

    private Row build(String name) {
        var root = new Row(name, null, this);
        for (Block block : requireNonNull(blocks.get(name))) {
            place(root, block.subcommands(), block);
        }
        return root;
    }

    private void place(Row row, List<String> subcommands, Block block) {
        if (subcommands.isEmpty()) {
            row.head.append(block.head());
            for (String line : block.body().split("\n", -1)) {
                row.lines.add(line.strip());
            }
            return;
        }
        for (String subcommand : subcommands.getFirst().split(",", -1)) {
            String[] names = subcommand.split("\\|", -1);
            Row child = row.children.computeIfAbsent(names[0], name -> new Row(name, row, this));
            for (String name : names) {
                row.children.put(name, child);
            }
            place(child, subcommands.subList(1, subcommands.size()), block);
        }
    }

    private static int lineEnd(String text, int from) {
        int end = text.indexOf('\n', from);
        return end < 0 ? text.length() : end;
    }
}
