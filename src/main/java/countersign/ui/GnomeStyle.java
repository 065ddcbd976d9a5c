package countersign.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Consumer;

/** GNOME's dark style. It leaves the GTK 3 theme as it is, and that theme is all that JavaFX looks at. */
final class GnomeStyle {
    private static final System.Logger LOG = System.getLogger(GnomeStyle.class.getName());

    /** The monitor ends when its input does, and so with this process, however that ends. */
    private static final String FOLLOW = """
            "$0" monitor org.gnome.desktop.interface color-scheme &
            "$0" get org.gnome.desktop.interface color-scheme
            read -r _
            kill $!
            """;

    private GnomeStyle() {}

    /** Says, on a thread of its own, whether the style is dark: now, and after each change. Elsewhere it says nothing. */
    static void follow(Map<String, String> environment, String gsettings, Consumer<Boolean> dark) {
        if (environment.getOrDefault("XDG_CURRENT_DESKTOP", "").contains("GNOME")) {
            Thread.ofPlatform().name("gnome-style").daemon().start(() -> read(gsettings, dark));
        }
    }

    private static void read(String gsettings, Consumer<Boolean> dark) {
        try (BufferedReader styles = new ProcessBuilder("/bin/sh", "-c", FOLLOW, gsettings)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start()
                .inputReader(UTF_8)) {
            styles.lines().forEach(style -> dark.accept(style.contains("prefer-dark")));
        } catch (IOException | UncheckedIOException e) {
            LOG.log(System.Logger.Level.WARNING, "GNOME's style cannot be followed", e);
        }
    }
}
