package countersign.agent.install;

import countersign.agent.EntryAgent;
import countersign.agent.InstalledHook;
import countersign.agent.OwnFileAgent;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The file that makes an agent run the hook script. A text is null where the file does not exist. */
sealed interface HookFile permits HookEntries, OwnFile {
    static HookFile of(HookScript script) {
        return switch (script.agent()) {
            case EntryAgent agent -> new HookEntries(agent, script);
            case OwnFileAgent agent -> new OwnFile(agent, script);
            default -> throw new IllegalArgumentException(script.agent().name() + " has no place for hooks");
        };
    }

    String connected(@Nullable String text);

    @Nullable
    String disconnected(Path file, @Nullable String text);

    /** Countersign's hooks, of any version and home. */
    List<InstalledHook> hooksIn(@Nullable String text);

    /** Whether connecting would leave the hooks as they are. */
    boolean isCurrent(@Nullable String text);
}
