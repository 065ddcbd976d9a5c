package countersign.ui;

import com.sun.glass.ui.Timer;
import com.sun.javafx.tk.Toolkit;
import java.lang.reflect.Field;

/**
 * Lets the window's thread sleep. JavaFX pauses its frame timer when nothing moves, but the timer for GTK ignores that
 * and wakes the processor sixty times a second all day. This one wraps it, and stops it for the length of a pause.
 */
final class RestingPulse extends Timer {
    private final Timer ticking;
    private int period;

    private RestingPulse(Timer ticking) {
        super(() -> {});
        this.ticking = ticking;
    }

    /** For the window's thread. JavaFX has no public way to do this; {@code DesktopIT} checks that it still works. */
    static void install() throws ReflectiveOperationException {
        Toolkit toolkit = Toolkit.getToolkit();
        Field field = toolkit.getClass().getDeclaredField("pulseTimer");
        field.setAccessible(true);
        if (field.get(toolkit) instanceof Timer own
                && own.getClass().getSimpleName().equals("GtkTimer")) {
            var resting = new RestingPulse(own);
            resting.start(1000 / toolkit.getRefreshRate());
            field.set(toolkit, resting);
        }
    }

    @Override
    protected long _start(Runnable unused, int millis) {
        period = millis;
        // Any handle but zero says that the timer runs.
        return 1;
    }

    @Override
    protected long _start(Runnable unused) {
        throw new UnsupportedOperationException("GTK has no timer that follows the display");
    }

    @Override
    protected void _stop(long handle) {
        ticking.stop();
    }

    @Override
    protected void _pause(long handle) {
        ticking.stop();
    }

    @Override
    protected void _resume(long handle) {
        if (!ticking.isRunning()) {
            ticking.start(period);
        }
    }
}
