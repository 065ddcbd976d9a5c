package countersign.ui.queue.card;

import atlantafx.base.theme.Styles;
import countersign.ui.common.Nodes;
import countersign.ui.reading.Callout;
import java.util.List;
import java.util.Locale;
import java.util.function.IntConsumer;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** What to notice in a call, side by side. Short of room it drops their details, but it never drops or scrolls one away. */
public final class CalloutPane extends Region {
    private static final double GAP = 4;

    private enum Details {
        ALL,
        /** Of those that point at nothing in the call's text, on one line. */
        NEEDED,
        NONE
    }

    private record Chip(Callout callout, HBox box, Label name, Label detail) {}

    private List<Chip> chips = List.of();

    /** {@code reveal} is given the place in the call's text of a callout that is clicked. */
    void show(List<Callout> callouts, IntConsumer reveal) {
        chips = callouts.stream().map(callout -> chip(callout, reveal)).toList();
        getChildren().setAll(chips.stream().map(Chip::box).toList());
    }

    boolean isEmpty() {
        return chips.isEmpty();
    }

    /** The height of the fullest form that fits the room, or else of the shortest. */
    double heightWithin(double width, double room) {
        return flow(fitting(width, room), width, false);
    }

    @Override
    protected void layoutChildren() {
        flow(fitting(getWidth(), getHeight()), getWidth(), true);
    }

    private Details fitting(double width, double room) {
        return flow(Details.ALL, width, false) <= room + 1
                ? Details.ALL
                : flow(Details.NEEDED, width, false) <= room + 1 ? Details.NEEDED : Details.NONE;
    }

    /** Returns the height. */
    private double flow(Details details, double width, boolean place) {
        double x = 0;
        double y = 0;
        double bottom = 0;
        for (Chip chip : chips) {
            boolean detailed = details == Details.ALL
                    || (details == Details.NEEDED && chip.callout().offset() == Callout.NOWHERE);
            double whole = Math.ceil(chip.box().prefWidth(-1));
            double wide =
                    Math.min(width, detailed ? whole : whole - chip.detail().prefWidth(-1));
            double high = Math.ceil(chip.box().prefHeight(details == Details.ALL ? wide : whole));
            if (x > 0 && x + wide > width) {
                x = 0;
                y = bottom + GAP;
            }
            if (place) {
                chip.detail().setVisible(detailed);
                chip.box().resizeRelocate(Math.floor(x), y, Math.ceil(wide), high);
            }
            x += wide + GAP;
            bottom = Math.max(bottom, y + high);
        }
        return bottom;
    }

    private static Chip chip(Callout callout, IntConsumer reveal) {
        Label name = Nodes.tag(callout.label(), Styles.TEXT_BOLD);
        name.setGraphic(Nodes.icon(callout.level() == Callout.Level.NOTE ? Feather.INFO : Feather.ALERT_TRIANGLE));
        Nodes.tip(name, callout.detail());
        Label detail = Nodes.label(callout.detail(), "mono", "detail");
        detail.setWrapText(true);
        detail.setMinSize(0, 0);
        HBox box = Nodes.row(0, name, detail);
        box.getStyleClass().addAll("callout", callout.level().name().toLowerCase(Locale.ROOT));
        box.setOnMouseClicked(_ -> reveal.accept(Math.max(0, callout.offset())));
        return new Chip(callout, box, name, detail);
    }
}
