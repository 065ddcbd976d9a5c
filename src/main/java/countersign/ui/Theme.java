package countersign.ui;

import countersign.project.config.WindowSettings;
import countersign.ui.bus.DarkStyle;
import countersign.ui.bus.SessionBus;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import org.jspecify.annotations.Nullable;

/** The window's colours. */
public enum Theme {
    SYSTEM,
    LIGHT,
    DARK;

    private static @Nullable Theme chosen;
    private static boolean styleIsDark;

    public static Theme of(WindowSettings.Colours colours) {
        return valueOf(colours.name());
    }

    /** {@link #SYSTEM} goes on following the desktop until another theme is applied. */
    public void apply() {
        choose(this);
    }

    private static void choose(Theme theme) {
        if (chosen == null) {
            Platform.getPreferences().colorSchemeProperty().subscribe((_, _) -> paint());
        }
        chosen = theme;
        paint();
    }

    /** For any thread. */
    static void follow(SessionBus bus) {
        DarkStyle.follow(
                bus,
                dark -> Platform.runLater(() -> {
                    styleIsDark = dark;
                    paint();
                }));
    }

    private static void paint() {
        boolean desktopIsDark = styleIsDark || Platform.getPreferences().getColorScheme() == ColorScheme.DARK;
        boolean dark = chosen == DARK || (chosen == SYSTEM && desktopIsDark);
        Application.setUserAgentStylesheet(dark ? "/css/dark.css" : "/css/light.css");
    }
}
