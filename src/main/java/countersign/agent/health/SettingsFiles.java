package countersign.agent.health;

import countersign.agent.Problem;
import countersign.agent.install.FileChange;
import countersign.agent.install.JsonText;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads the agents' settings files. One that does not exist is empty. */
public final class SettingsFiles {
    /** The switch that Claude Code and Copilot CLI share. */
    public static final String DISABLE_ALL_HOOKS = "disableAllHooks";

    private static final TomlMapper TOML = new TomlMapper();

    private SettingsFiles() {}

    /** Throws {@link BadInput} if the file cannot be parsed. */
    public static JsonNode read(Path file) throws IOException {
        String text = FileChange.read(file);
        if (text == null || !file.toString().endsWith(".toml")) {
            return new JsonText(text, true).value();
        }
        try {
            return TOML.readTree(text.replaceFirst("^\uFEFF", ""));
        } catch (JacksonException e) {
            String where =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new BadInput("invalid TOML" + where + ": " + e.getOriginalMessage(), e);
        }
    }

    /** A file that cannot be read switches nothing off. */
    public static JsonNode orEmpty(Path file) {
        try {
            return read(file);
        } catch (IOException | BadInput _) {
            return Json.object();
        }
    }

    public static boolean isFalse(JsonNode value) {
        return !value.booleanValue(true);
    }

    /** Those of the files that hold {@link #DISABLE_ALL_HOOKS}. */
    public static List<Problem> disablingAllHooks(Stream<Path> files) {
        return files.filter(file -> orEmpty(file).path(DISABLE_ALL_HOOKS).booleanValue(false))
                .map(file -> switchedOff(file, "\"" + DISABLE_ALL_HOOKS + "\": true"))
                .toList();
    }

    public static Problem switchedOff(Path file, String setting) {
        return new Problem(
                "Hooks are switched off by " + file + ", so no refusal holds where that file applies.",
                "Remove " + setting + " from it.");
    }
}
