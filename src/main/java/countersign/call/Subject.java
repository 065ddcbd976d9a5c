package countersign.call;

import static java.util.Objects.requireNonNullElse;

import countersign.shell.Script;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call where it is made: everything that a rule can be about. Its text is read once, when first needed.
 */
public final class Subject {

    private final ToolCall call;
    private final Site site;
    private final @Nullable Supplier<DigestKey> key;
    private volatile @Nullable Script script;

    private volatile @Nullable Hosts hosts;

    /** Without a key, only plain digests are made and matched. */
    public Subject(ToolCall call, Site site) {
        this(call, site, null);
    }

    public Subject(ToolCall call, Site site, @Nullable Supplier<DigestKey> key) {
        this.call = call;
        this.site = site;
        this.key = key;
    }

    /** Another call at the same site. */
    public Subject with(ToolCall other) {
        return new Subject(other, site, key);
    }

    /** May touch the disk. */
    public Optional<DigestKey> key() {
        return Optional.ofNullable(key).map(Supplier::get);
    }

    /** The call's digest as it is stored. */
    public String digest() {
        return key().map(found -> found.keyed(call.digest())).orElse(call.digest());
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
