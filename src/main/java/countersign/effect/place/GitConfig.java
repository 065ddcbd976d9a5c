package countersign.effect.place;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.text.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the credentials in git's configuration. Most hold none, so a name cannot tell, and the file has to. */
public final class GitConfig {
    /** Stands for whatever is past the limits, which could be any setting. */
    public static final Setting UNREAD = new Setting("", "", "(unread)");

    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_FILES = 32;
    private static final Pattern SECTION = Pattern.compile("\\s*+\\[([\\w-]++)(?:\\s++\"(.*)\"|[^]]*+)]");
    private static final Pattern SETTING = Pattern.compile("\\s*+([\\w-]++)\\s*+=(.*)");

    /** Forges take a token in place of the user's name. */
    private static final Pattern TOKEN_AS_USER = Pattern.compile("(?i)https?://(?=\\w*\\d)\\w{20,}+(:[^/@\\s]*+)?@");

    /** One line. The names are in lower case, and {@code name} is empty for a section's head and for a comment. */
    public record Setting(String section, String name, String value) {
        private boolean isCredential() {
            String text = name.isEmpty() ? value : name + "=" + value;
            // A signing key is only named here.
            return equals(UNREAD)
                    || TOKEN_AS_USER.matcher(value).find()
                    || (!name.equals("signingkey") && !Secrets.mask(text).equals(text));
        }
    }

    private GitConfig() {}

    /** Whether the path is such a file with a credential in it, or with {@code below} a repository's folder that has one. */
    public static boolean holdsCredential(Path path, boolean below) {
        String name = String.valueOf(path.getFileName());
        Path file = below && name.endsWith(".git") ? path.resolve("config") : path;
        boolean known = switch (String.valueOf(file.getFileName())) {
            case ".gitconfig", ".gitmodules", "config.worktree" -> true;
            case "config" -> file.toString().contains("git/");
            default -> false;
        };
        return known && read(file).stream().anyMatch(Setting::isCredential);
    }

    /** Those that git knows when it runs in the folder, whatever the conditions of the files that are included. */
    public static List<Setting> credentialsIn(Path folder, Places places) {
        Path home = places.home();
        Path xdg = places.folderIn("XDG_CONFIG_HOME");
        Deque<Path> files = new ArrayDeque<>();
        Stream.of(
                        Path.of("/etc/gitconfig"),
                        home == null ? null : home.resolve(".gitconfig"),
                        xdg != null
                                ? xdg.resolve("git/config")
                                : home == null ? null : home.resolve(".config/git/config"),
                        places.exists(folder.resolve("HEAD")) ? folder.resolve("config") : null)
                .filter(Objects::nonNull)
                .forEach(files::add);
        places.checkoutOf(requireNonNullElse(places.real(folder), folder))
                .ifPresent(checkout -> files.addAll(checkout.configFiles()));

        List<Setting> found = new ArrayList<>();
        for (Set<Path> seen = new HashSet<>(); !files.isEmpty(); ) {
            Path file = files.remove();
            if (!Files.isRegularFile(file) || !seen.add(requireNonNullElse(places.real(file), file))) {
                continue;
            }
            if (seen.size() > MAX_FILES) {
                return List.of(UNREAD);
            }
            for (Setting setting : read(file)) {
                Path included = included(setting, file, home);
                if (included != null) {
                    files.add(included);
                } else if (setting.isCredential()) {
                    found.add(setting);
                }
            }
        }
        return found;
    }

    private static @Nullable Path included(Setting setting, Path file, @Nullable Path home) {
        if (!setting.section().startsWith("include") || !setting.name().equals("path")) {
            return null;
        }
        String written = setting.value().replaceFirst("\\s[#;].*", "").strip();
        Path path = RealPath.parse(written.startsWith("~/") ? home + written.substring(1) : written);
        return path == null ? null : file.resolveSibling(path);
    }

    private static List<Setting> read(Path file) {
        byte[] bytes = start(file);
        if (bytes.length > MAX_BYTES) {
            return List.of(UNREAD);
        }
        List<Setting> settings = new ArrayList<>();
        String section = "";
        for (String line : new String(bytes, UTF_8).replace("\\\n", "").lines().toList()) {
            Matcher head = SECTION.matcher(line);
            String rest = line;
            if (head.lookingAt()) {
                section = head.group(1).toLowerCase(Locale.ROOT);
                settings.add(new Setting(section, "", requireNonNullElse(head.group(2), "")));
                rest = line.substring(head.end());
            }
            Matcher setting = SETTING.matcher(rest);
            settings.add(
                    setting.matches()
                            ? new Setting(
                                    section,
                                    setting.group(1).toLowerCase(Locale.ROOT),
                                    setting.group(2).replace("\"", "").strip())
                            : new Setting("", "", rest));
        }
        return settings;
    }

    /** What this user cannot read, the agent cannot either. */
    private static byte[] start(Path file) {
        if (!Files.isRegularFile(file)) {
            return new byte[0];
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(MAX_BYTES + 1);
        } catch (IOException e) {
            return new byte[0];
        }
    }
}
