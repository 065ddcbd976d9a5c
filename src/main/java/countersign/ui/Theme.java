package countersign.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import countersign.project.WindowSettings;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.util.Subscription;

/** The window's colours. */
public enum Theme {
    SYSTEM,
    LIGHT,
    DARK;

    private static Subscription following = Subscription.EMPTY;

    public static Theme of(WindowSettings.Colours colours) {
        return valueOf(colours.name());
    }

    /** {@link #SYSTEM} goes on following the desktop until another theme is applied. */
    public void apply() {
        choose(this);
    }

    private static void choose(Theme theme) {
        following.unsubscribe();
        following = Platform.getPreferences().colorSchemeProperty().subscribe(scheme -> {
            boolean dark = theme == DARK || (theme == SYSTEM && scheme == ColorScheme.DARK);
            Application.setUserAgentStylesheet((dark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
        });
    }
}
