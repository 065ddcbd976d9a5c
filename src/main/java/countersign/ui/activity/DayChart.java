package countersign.ui.activity;

import countersign.history.calls.Overview;
import countersign.text.Words;
import countersign.ui.common.Nodes;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.shape.ClosePath;
import javafx.scene.shape.HLineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import javafx.scene.shape.Rectangle;
import javafx.scene.shape.VLineTo;
import org.jspecify.annotations.Nullable;

/**
 * A bar for each day, stacked by what decided its calls. It has one shape for each colour, where JavaFX's own chart
 * would style a node for each part of each bar, and could not be used by keyboard.
 */
public final class DayChart extends Region {
    private static final double AXIS = 18;
    private static final double GAP = 0.2;
    private static final double WIDEST_BAR = 40;

    /** So that one answer among thousands of calls can still be seen and clicked. */
    private static final double THINNEST = 3;

    private record Part(int day, Decider decider, double top, double bottom) {}

    /** The figures of the day under the pointer or the keyboard; empty for none. */
    final StringProperty readout = new SimpleStringProperty("");

    private final Map<Decider, Path> shapes = new EnumMap<>(Decider.class);
    private final Path grid = new Path();
    private final Rectangle marker = new Rectangle();
    private final Label scale = Nodes.label("", "caption");
    private final Label firstDay = Nodes.label("", "caption");
    private final Label lastDay = Nodes.label("Today", "caption");
    private final List<Part> parts = new ArrayList<>();
    private List<Overview.Day> days = List.of();
    private long ceiling = 1;
    private int current = -1;
    private BiConsumer<Overview.Day, @Nullable Decider> chosen = (_, _) -> {};

    public DayChart() {
        getStyleClass().add("day-chart");
        marker.getStyleClass().add("marker");
        grid.getStyleClass().add("grid");
        getChildren().addAll(marker, grid, scale, firstDay, lastDay);
        for (Decider decider : Decider.values()) {
            var shape = new Path();
            shape.getStyleClass().addAll("bars", decider.style());
            shapes.put(decider, shape);
            getChildren().add(shape);
        }
        getChildren().forEach(child -> child.setManaged(false));
        setPickOnBounds(true);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.BUTTON);
        setAccessibleHelp("Left and Right choose a day, and Enter lists its calls");
        accessibleTextProperty().bind(readout.map(text -> "Calls a day. " + text));
        focusedProperty().subscribe((_, focused) -> point(focused ? days.size() - 1 : -1));
        setOnMouseMoved(mouse -> point(dayAt(mouse)));
        setOnMouseExited(_ -> point(isFocused() ? current : -1));
        setOnMouseClicked(this::click);
        setOnKeyPressed(this::press);
    }

    /** The decider is null when the whole day was chosen. */
    void setOnChosen(BiConsumer<Overview.Day, @Nullable Decider> action) {
        chosen = action;
    }

    void show(List<Overview.Day> shown) {
        days = shown;
        long most =
                days.stream().mapToLong(day -> day.calls(Overview.ANYONE)).max().orElse(0);
        ceiling = roundUp(most);
        scale.setText(most == 0 ? "No calls in this time" : Words.count(ceiling, "call") + " a day");
        firstDay.setText(days.size() > 1 ? Wording.day(days.getFirst().date()) : "");
        point(Math.min(current, days.size() - 1));
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double floor = getHeight() - AXIS;
        stack(floor);
        double width = Math.min(WIDEST_BAR, slot() * (1 - GAP));
        shapes.forEach((decider, shape) -> shape.getElements()
                .setAll(parts.stream()
                        .filter(part -> part.decider() == decider)
                        .flatMap(part -> outline(part, width))
                        .toList()));
        grid.getElements()
                .setAll(
                        new MoveTo(0, AXIS - 0.5),
                        new HLineTo(getWidth()),
                        new MoveTo(0, floor + 0.5),
                        new HLineTo(getWidth()));
        Stream.of(scale, firstDay, lastDay).forEach(Label::autosize);
        firstDay.relocate(0, floor + 2);
        lastDay.relocate(getWidth() - lastDay.getWidth(), floor + 2);
        marker.setY(AXIS);
        marker.setWidth(slot());
        marker.setHeight(floor - AXIS);
        marker.setX(current * slot());
    }

    private void stack(double floor) {
        parts.clear();
        for (int day = 0; day < days.size(); day++) {
            double bottom = floor;
            long sum = 0;
            for (Decider decider : Decider.values()) {
                long calls = days.get(day).calls(decider.members());
                if (calls > 0) {
                    sum += calls;
                    double top = Math.min(bottom - THINNEST, Math.rint(floor - (floor - AXIS) * sum / ceiling));
                    parts.add(new Part(day, decider, top, bottom));
                    bottom = top;
                }
            }
        }
    }

    /** A line of the background parts it from the one above, for those who cannot tell the colours apart. */
    private Stream<PathElement> outline(Part part, double width) {
        double left = Math.rint((part.day() + 0.5) * slot() - width / 2);
        return Stream.of(
                new MoveTo(left, part.top() + 1),
                new HLineTo(left + Math.rint(width)),
                new VLineTo(part.bottom()),
                new HLineTo(left),
                new ClosePath());
    }

    private void click(MouseEvent mouse) {
        int day = dayAt(mouse);
        if (day >= 0) {
            chosen.accept(
                    days.get(day),
                    parts.stream()
                            .filter(part ->
                                    part.day() == day && part.top() <= mouse.getY() && mouse.getY() < part.bottom())
                            .map(Part::decider)
                            .findFirst()
                            .orElse(null));
        }
    }

    private void press(KeyEvent key) {
        if (current < 0) {
            return;
        }
        switch (key.getCode()) {
            case LEFT -> point(Math.max(0, current - 1));
            case RIGHT -> point(Math.min(days.size() - 1, current + 1));
            case ENTER, SPACE -> chosen.accept(days.get(current), null);
            default -> {
                return;
            }
        }
        key.consume();
    }

    private void point(int day) {
        current = day;
        marker.setVisible(day >= 0);
        marker.setX(day * slot());
        readout.set(day < 0 ? "" : figures(days.get(day)));
    }

    private int dayAt(MouseEvent mouse) {
        return Math.min(days.size() - 1, (int) (mouse.getX() / slot()));
    }

    private double slot() {
        return getWidth() / Math.max(1, days.size());
    }

    private static String figures(Overview.Day day) {
        return String.format(
                Locale.ENGLISH,
                "%s: %s, %,d needed you",
                Wording.day(day.date()),
                Words.count(day.calls(Overview.ANYONE), "call"),
                day.calls(Overview.ASKED));
    }

    /** To one significant digit. */
    private static long roundUp(long count) {
        long unit = 1;
        while (unit * 10 < count) {
            unit *= 10;
        }
        return Math.max(1, Math.ceilDiv(count, unit) * unit);
    }
}
