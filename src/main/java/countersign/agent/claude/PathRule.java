package countersign.agent.claude;

import countersign.agent.rules.RuleFile;
import countersign.agent.rules.RuleMeaning;
import countersign.call.RealPath;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What stands between the parentheses of {@code Read(…)} and {@code Edit(…)}: a pattern as in {@code .gitignore}. */
record PathRule(RuleFile file, Side side, Home home) {
    /** One character, a class, or what looks like alternatives. Here only a star can stand for them. */
    private static final Pattern FINER = Pattern.compile("\\?|\\[[^/]*?]+|\\{[^/]*}");
    /** Those who write {@code /etc/**} mean {@code //etc/**}. */
    private static final Pattern ROOT_FOLDER = Pattern.compile(
            "/(etc|usr|var|home|Users|root|tmp|opt|bin|sbin|boot|dev|proc|sys|mnt|srv|private|System|Library|Volumes)(/.*)?");

    RuleMeaning meaning(String pattern, boolean writes) {
        EffectKind effect = writes ? EffectKind.WRITE : EffectKind.READ;
        if (pattern.startsWith("!")) {
            return (side == Side.ALLOW ? RuleMeaning.of(Entry.ofEffect(effect, null, null)) : RuleMeaning.of())
                    .skipped("An entry has no exceptions.");
        }
        String whole = pattern.endsWith("/") ? pattern + "**" : pattern.equals("~") ? "~/**" : pattern;
        return side == Side.ALLOW ? allow(whole, effect) : refusal(whole, effect);
    }

    private RuleMeaning allow(String pattern, EffectKind effect) {
        if (FINER.matcher(pattern).find()
                || pattern.contains("\\")
                || pattern.startsWith("#")
                || pattern.startsWith("$")) {
            return RuleMeaning.skip("The only wildcards of a path here are * and **, which would cover more.");
        }
        if (climbs(pattern) || pattern.equals(".")) {
            return RuleMeaning.skip("Claude Code matches no file with that path.");
        }
        String path = !pattern.contains("/") ? "**/" + pattern : located(pattern);
        // A pattern that matches a folder matches all in it.
        path += path.matches("(?s)(.*/)?[^/.*]+") ? "/**" : "";
        Path folder = effect == EffectKind.WRITE ? folder(path) : null;
        RuleMeaning meaning = folder != null
                ? RuleMeaning.of(Entry.of(Entry.Type.PATH, Entry.Match.SUBTREE, folder.toString()))
                : RuleMeaning.of(Entry.ofEffect(effect, path, null))
                        .cautioning("It would cover commands that only " + effect.key() + " there too.");
        return isFromSettings(pattern) && file.project() == null
                ? meaning.cautioning(
                        "In your own settings, Claude Code starts such a path at its own folder. Here it starts at each project.")
                : meaning;
    }

    /** The folder, if the path is all in one that is known. An entry for it covers the edit tools and no command. */
    private @Nullable Path folder(String path) {
        String base = path.replaceFirst("/?\\*\\*$", "");
        if (base.equals(path) || base.contains("*")) {
            return null;
        }
        Path project = file.project();
        String absolute = path.startsWith("/")
                ? "/" + base
                : path.startsWith("~/")
                        ? home.user() + base.substring(1)
                        : project == null ? null : project + "/" + base;
        Path folder = absolute == null ? null : RealPath.parse(absolute);
        return folder == null || !folder.isAbsolute() ? null : folder.normalize();
    }

    private RuleMeaning refusal(String written, EffectKind effect) {
        String pattern = FINER.matcher(
                        written.replaceFirst("^\\$\\{?HOME}?/", "~/").replaceAll("\\\\(.)", "$1"))
                .replaceAll("*")
                .replaceAll("(?<=[^/*])\\*{2,}|\\*{2,}(?=[^/*])", "*");
        List<String> paths = new ArrayList<>();
        String note = "";
        if (climbs(pattern)) {
            paths.add("/**/" + pattern.replaceFirst("(?s)^(.*/)?\\.\\.(/|$)", ""));
            note = "A path has no .. here, so it holds below any folder.";
        } else if (pattern.matches("(?s)(\\./)?(?!~/)[^/]+(/\\*\\*)?")) {
            // As a refusal, a lone name holds at any depth, also with all below it.
            paths.add(("**/" + pattern.replaceFirst("^\\./", "")).replaceFirst("^\\*\\*/(\\*\\*|\\.$)", "**"));
        } else {
            paths.add(located(pattern));
        }
        if (isFromSettings(pattern) && !climbs(pattern)) {
            if (file.project() == null) {
                paths.add(home.folderOf(ClaudeCode.SETTINGS) + pattern);
            }
            if (ROOT_FOLDER.matcher(pattern).matches()) {
                paths.add(pattern);
                note = "Claude Code needs // for the root of the disk, which was surely meant. It holds there too.";
            }
        }
        // What Claude Code may not read, it may not edit.
        List<EffectKind> effects =
                effect == EffectKind.READ && side == Side.DENY ? List.of(effect, EffectKind.WRITE) : List.of(effect);
        return RuleMeaning.of(effects.stream()
                        .flatMap(each -> paths.stream().map(path -> Entry.ofEffect(each, kept(path), null)))
                        .toList())
                .noting(note);
    }

    /** What is always asked is kept for every project, so a project's own path must name the project. */
    private String kept(String path) {
        return side == Side.ESCALATE && file.project() != null && !path.startsWith("/") && !path.startsWith("~/")
                ? file.project() + "/" + path
                : path;
    }

    /** The same place as an entry's path. */
    private static String located(String pattern) {
        if (pattern.startsWith("//") || pattern.startsWith("~/")) {
            return pattern.replaceFirst("^//+", "/");
        }
        String relative = pattern.replaceFirst("^\\.?/+", "");
        return relative.startsWith("~") || relative.startsWith("$") ? "./" + relative : relative;
    }

    private static boolean isFromSettings(String pattern) {
        return pattern.startsWith("/") && !pattern.startsWith("//");
    }

    private static boolean climbs(String pattern) {
        return ("/" + pattern + "/").contains("/../");
    }
}
