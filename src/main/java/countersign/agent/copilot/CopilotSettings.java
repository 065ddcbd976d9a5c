package countersign.agent.copilot;

import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.call.Checkout;
import countersign.call.RealPath;
import countersign.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What Copilot CLI's files say at this moment. An organisation's managed rules are left out: no hook overrules them.
 *
 * @param user its folder in the user's home
 */
record CopilotSettings(Path user, Path cwd) {
    /** It reads a project's settings for Claude Code too. */
    private static final List<String> IN_PROJECT = List.of(
            ".github/copilot/settings.json",
            ".github/copilot/settings.local.json",
            ".claude/settings.json",
            ".claude/settings.local.json");

    private static final Path POLICY_HOOKS = Path.of("/etc/github-copilot/policy.d");

    private static final Pattern SESSION = Pattern.compile("[\\w-]{1,100}");

    /** A plug-in lies in its marketplace's folder, and may keep its hooks in a folder of their own. */
    private static final int PLUGIN_DEPTH = 4;

    static List<Problem> obstacles(Path user, List<Path> folders) {
        return SettingsFiles.disablingAllHooks(files(user, folders.stream()));
    }

    /** An allow skips the user's own {@code permissionRequest} hooks, which could refuse anything. So could an unread file. */
    List<Permission> denied() {
        List<Permission> rules = new ArrayList<>();
        try {
            for (Path file :
                    Stream.concat(files(user, folders()), hookFiles().stream()).toList()) {
                JsonNode settings = SettingsFiles.read(file);
                urls(settings, "deniedUrls", "denied_urls").forEach(rules::add);
                if (decides(settings)) {
                    rules.add(Permission.ANY);
                }
            }
        } catch (IOException | UncheckedIOException | BadInput _) {
            rules.add(Permission.ANY);
        }
        return rules;
    }

    /** With the answers that it has saved for this folder. */
    List<Permission> allowed() {
        List<Permission> rules = new ArrayList<>();
        files(user, folders()).map(SettingsFiles::orEmpty).forEach(settings -> {
            urls(settings, "allowedUrls", "allowed_urls").forEach(rules::add);
            if (!settings.path("defaultPermissionMode").stringValue("manual").equals("manual")) {
                rules.add(Permission.ANY);
            }
        });
        JsonNode saved =
                SettingsFiles.orEmpty(user.resolve("permissions-config.json")).path("locations");
        Stream.concat(folders(), Stream.of(Checkout.around(cwd).project()))
                .flatMap(folder ->
                        saved.path(folder.toString()).path("tool_approvals").valueStream())
                .forEach(approval -> {
                    if (approval.path("kind").stringValue("").equals("write")) {
                        rules.add(new Permission("write", ""));
                    }
                    approval.path("commandIdentifiers")
                            .forEach(command -> rules.add(new Permission("shell", command.stringValue(""))));
                });
        return rules;
    }

    @Nullable
    Path sessionFolder(String session) {
        return SESSION.matcher(session).matches() ? RealPath.of(user.resolve("session-state", session)) : null;
    }

    @Nullable
    Path eventLog(String session) {
        Path folder = sessionFolder(session);
        return folder == null ? null : folder.resolve("events.jsonl");
    }

    private static boolean decides(JsonNode settings) {
        JsonNode hooks = settings.path("hooks");
        return Stream.of("permissionRequest", "PermissionRequest")
                .flatMap(event -> hooks.path(event).valueStream())
                .anyMatch(hook -> !hook.toString().contains("/countersign-hook-"));
    }

    private List<Path> hookFiles() throws IOException {
        List<Path> files = new ArrayList<>();
        for (Path folder : Stream.concat(Stream.of(user), folders().map(each -> each.resolve(".github")))
                .toList()) {
            files.addAll(find(folder.resolve("hooks"), 1, ".json"));
        }
        files.addAll(find(POLICY_HOOKS, 1, ".json"));
        files.addAll(find(user.resolve("installed-plugins"), PLUGIN_DEPTH, "/hooks.json"));
        return files;
    }

    private static List<Path> find(Path folder, int depth, String ending) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(file -> file.toString().endsWith(ending)).toList();
        }
    }

    private Stream<Path> folders() {
        return Stream.of(cwd, Checkout.around(cwd).top()).distinct();
    }

    private static Stream<Path> files(Path user, Stream<Path> folders) {
        return Stream.concat(
                Stream.of("settings.json", "config.json").map(user::resolve),
                folders.flatMap(folder -> IN_PROJECT.stream().map(folder::resolve)));
    }

    private static Stream<Permission> urls(JsonNode settings, String... fields) {
        return Stream.of(fields)
                .flatMap(field -> settings.path(field).valueStream())
                .map(address -> Permission.url(address.stringValue("")));
    }
}
