package countersign.ui.presence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import countersign.agent.install.ConnectPlan;
import countersign.project.Home;
import countersign.project.file.AtomicFile;
import countersign.text.BadInput;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts this console at login, through an XDG autostart entry. Its methods touch the disk. */
public final class Autostart {
    /** How a desktop's own settings switch an entry off. */
    private static final Pattern DISABLED =
            Pattern.compile("(?m)^(Hidden *= *true|X-GNOME-Autostart-enabled *= *false) *$");

    private final Home home;
    private final List<String> launcher;
    private final Path file;

    public Autostart(Home home) {
        this(home, ConnectPlan.ownLauncher());
    }

    Autostart(Home home, List<String> launcher) {
        this.home = home;
        this.launcher = launcher;
        Path configured = Path.of(home.environment().getOrDefault("XDG_CONFIG_HOME", ""));
        this.file = (configured.isAbsolute() ? configured : home.user().resolve(".config"))
                .resolve("autostart/countersign.desktop");
    }

    /** Whether the home belongs to a Linux desktop session. The demo's belongs to none. */
    public boolean isSupported() {
        return System.getProperty("os.name").equals("Linux")
                && home.environment().containsKey("DISPLAY");
    }

    /** An entry for another home does not count. */
    public boolean isOn() {
        try {
            String entry = Files.readString(file);
            return entry.contains(quote(homeSetting()))
                    && !DISABLED.matcher(entry).find();
        } catch (IOException absentOrUnreadable) {
            return false;
        }
    }

    /** Throws {@link BadInput}, naming the cause, if the entry cannot be changed. */
    public void set(boolean on) {
        if (!isSupported()) {
            throw new BadInput("Starting at login needs a Linux desktop session.");
        }
        try {
            if (on) {
                Files.createDirectories(requireNonNull(file.getParent()));
                AtomicFile.write(file, entry());
            } else if (isOn()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new BadInput("Starting at login could not be changed: " + Words.cause(e), e);
        }
    }

    private String entry() {
        String words = Stream.concat(Stream.of(homeSetting()), launcher.stream())
                .map(Autostart::quote)
                .collect(joining(" "));
        return """
                [Desktop Entry]
                Type=Application
                Name=Countersign
                Comment=Answer the tool calls of your AI agents
                Icon=countersign
                Exec=env %s
                """.formatted(words);
    }

    private String homeSetting() {
        return "COUNTERSIGN_HOME=" + home.folder();
    }

    /** A word of Exec is read three times: as a string value, for field codes, and as a quoted argument. */
    private static String quote(String word) {
        String argument = '"' + word.replaceAll("[\"`$\\\\]", "\\\\$0") + '"';
        return argument.replace("%", "%%")
                .replace("\\", "\\\\")
                .replace("\n", "\\n")
                .replace("\r", "\\r")
                .replace("\t", "\\t");
    }
}
