package countersign.call;

import static java.util.Objects.requireNonNullElse;

import countersign.shell.Reach;
import countersign.shell.Script;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;

/**
 * A call where it is made: everything that a rule can be about. Its text is read once, when first needed. What depends
 * on the disk is looked up afresh each time, since a link can change while a call waits.
 */
public final class Subject {
    private static final String FOLDER_FIELD = "dir_path";
    private static final Set<String> BACKGROUND_FIELDS = Set.of("run_in_background", "is_background");

    private final ToolCall call;
    private final Site site;
    private volatile @Nullable Script script;
    private volatile @Nullable Reach reach;
    private volatile @Nullable Hosts hosts;
    private volatile @Nullable FileEdit edit;

    public Subject(ToolCall call, Site site) {
        this.call = call;
        this.site = site;
    }

    public ToolCall call() {
        return call;
    }

    public Site site() {
        return site;
    }

    public boolean isShell() {
        return call.command() != null;
    }

    /** Whether a shell tool is given a command that is no string, such as a list of words. */
    public boolean hasUnreadCommand() {
        return ToolCall.isShellTool(call.name()) && call.input().path("command").isContainer();
    }

    /** Whether the command goes to a shell that splits and quotes words as bash does. */
    public boolean isBash() {
        return isShell() && (!site.windows() || call.name().equals("Bash"));
    }

    /** The command of a shell call; an empty script for any other call. */
    public Script script() {
        Script known = script;
        if (known == null) {
            script = known = Script.read(requireNonNullElse(call.command(), ""));
        }
        return known;
    }

    public Reach reach() {
        Reach known = reach;
        if (known == null) {
            reach = known = Reach.of(script());
        }
        return known;
    }

    public Hosts hosts() {
        Hosts known = hosts;
        if (known == null) {
            hosts = known = Hosts.of(call.input());
        }
        return known;
    }

    public FileEdit edit() {
        FileEdit known = edit;
        if (known == null) {
            edit = known = FileEdit.of(call);
        }
        return known;
    }

    /** Each folder that a shell call may start in; empty when that cannot be told. */
    public Set<Path> workingFolders() {
        JsonNode folder = call.input().path(FOLDER_FIELD);
        if (!folder.isString()) {
            return folder.isMissingNode() || folder.isNull() ? RealPath.readings(site.cwd(), "") : Set.of();
        }
        return folder.stringValue().startsWith("~") ? Set.of() : RealPath.readings(site.cwd(), folder.stringValue());
    }

    /** Whether there are such paths and the project holds them all. Their links must have been resolved. */
    public boolean inProject(Collection<Path> paths) {
        for (Path path : paths) {
            if (site.roots().stream().noneMatch(path::startsWith)) {
                return false;
            }
        }
        return !paths.isEmpty();
    }

    /** Whether a shell call asks for more than its command says, as by leaving a sandbox. An unknown field may. */
    public boolean isWidened() {
        for (Map.Entry<String, JsonNode> field : call.effectiveInput().properties()) {
            String name = field.getKey();
            boolean harmless = name.equals("command")
                    || name.equals(FOLDER_FIELD)
                    || (BACKGROUND_FIELDS.contains(name) && field.getValue().isBoolean())
                    || (name.equals("dangerouslyDisableSandbox")
                            && field.getValue().equals(BooleanNode.FALSE));
            if (!harmless) {
                return true;
            }
        }
        return false;
    }
}
