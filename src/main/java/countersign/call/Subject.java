package countersign.call;

import static java.util.Objects.requireNonNullElse;

import countersign.shell.Script;
import org.jspecify.annotations.Nullable;

/**
 * A call where it is made: everything that a rule can be about. Its text is read once, when first needed.
 */
public final class Subject {

    private final ToolCall call;
    private final Site site;
    private volatile @Nullable Script script;

    private volatile @Nullable Hosts hosts;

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

    /** Whether the command goes to a shell that splits and quotes words as bash does. */
    public boolean isBash() {
        return isShell()
                && call.job() != Tool.Job.POWERSHELL
                && (!site.windows() || call.name().equals("Bash"));
    }

    /** The command of a tool that has one; else an empty script. */
    public Script script() {
        Script known = script;
        if (known == null) {
            script = known = Script.read(requireNonNullElse(call.anyCommand(), ""));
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
}
