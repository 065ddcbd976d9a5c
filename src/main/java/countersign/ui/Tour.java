package countersign.ui;

import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;

/**
 * Opens each screen and then closes the window, so that packaging can cache the classes that they load. It has to be in
 * the jar: the JVM accepts such a cache only with the class path that it was made with.
 */
final class Tour {
    private static final Duration STAY = Duration.ofMillis(1500);

    private Tour() {}

    static void startIfAsked(MainWindow window) {
        if (Boolean.getBoolean("countersign.tour")) {
            visit(window, List.of(Place.values()).iterator());
        }
    }

    private static void visit(MainWindow window, Iterator<Place> places) {
        Tasks.after(STAY, () -> {
            if (places.hasNext()) {
                window.show(places.next());
                visit(window, places);
            } else {
                window.stage().hide();
            }
        });
    }
}
