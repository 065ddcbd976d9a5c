package countersign.effect;

import countersign.effect.place.GitConfig;
import countersign.effect.place.GitConfig.Setting;
import countersign.effect.place.Places;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import java.util.Locale;

/** Whether a git command that prints part of the configuration would show a credential. */
final class GitCredentials {
    private GitCredentials() {}

    static void addShown(Usage usage, Step step, Places places) {
        if ((usage.has(Trait.SHOWS_REMOTES) || usage.has(Trait.SHOWS_SETTINGS))
                && step.folders().stream()
                        .flatMap(folder -> GitConfig.credentialsIn(folder, places).stream())
                        .anyMatch(setting -> setting.equals(GitConfig.UNREAD) || shows(usage, setting))) {
            step.add(EffectKind.SECRET);
        }
    }

    /** The section "url" rewrites the remotes' addresses. */
    private static boolean shows(Usage usage, Setting setting) {
        if (usage.has(Trait.SHOWS_REMOTES)) {
            return setting.section().equals("url")
                    || (setting.section().equals("remote") && setting.name().endsWith("url"));
        }
        return !setting.name().isEmpty()
                && usage.operands().stream()
                        .anyMatch(key -> mayName(key, usage.options().contains("--get-regexp"), setting));
    }

    private static boolean mayName(Word key, boolean regexp, Setting setting) {
        String text = key.value().toLowerCase(Locale.ROOT);
        return !key.isLiteral()
                || (regexp
                        ? text.contains(setting.section())
                        : text.startsWith(setting.section() + ".") && text.endsWith("." + setting.name()));
    }
}
