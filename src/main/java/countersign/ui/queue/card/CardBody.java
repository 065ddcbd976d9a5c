package countersign.ui.queue.card;

import countersign.ui.code.CodeView;
import countersign.ui.common.Nodes;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Pane;

/**
 * Shares the middle of the card out, so that only the call's own text ever scrolls. From the top, its children are the
 * callouts, some lines of text, the call or its editor, and last some remarks that get only spare room.
 */
public final class CardBody extends Pane {
    private static final double GAP = 4;

    /** The call may claim this much of the room before the callouts keep their details. */
    private static final double SHARE_OF_CALL = 0.6;

    private static final int ROWS_BEFORE_LINES = 5;
    private static final int ROWS_BEFORE_REMARKS = 24;

    public CardBody() {
        Nodes.clip(this);
        setMinSize(0, 0);
        setPrefSize(0, 0);
    }

    /** For the names of the callouts, one line of each text, and the first rows of the call. */
    double neededHeight() {
        List<Node> all = getManagedChildren();
        double width = innerWidth();
        return snappedTopInset()
                + ((CalloutPane) all.getFirst()).heightWithin(width, 0)
                + all.subList(1, all.size() - 2).stream()
                        .mapToDouble(line -> GAP + line.minHeight(width))
                        .sum()
                + GAP
                + Math.min(all.get(all.size() - 2).prefHeight(width), CodeView.heightOf(ROWS_BEFORE_LINES))
                + snappedBottomInset();
    }

    @Override
    protected void layoutChildren() {
        List<Node> all = getManagedChildren();
        var callouts = (CalloutPane) all.getFirst();
        List<Node> lines = all.subList(1, all.size() - 2);
        Node call = all.get(all.size() - 2);
        Node remarks = all.getLast();
        double width = innerWidth();
        double bottom = getHeight() - snappedBottomInset();
        double y = snappedTopInset();

        double room = bottom
                - y
                - lines.stream()
                        .mapToDouble(line -> line.prefHeight(width) + GAP)
                        .sum();
        double wanted = call.prefHeight(width);
        double claimed = Math.min(wanted, Math.max(call.minHeight(width), room * SHARE_OF_CALL));
        if (!callouts.isEmpty()) {
            y = place(callouts, y, width, callouts.heightWithin(width, room - claimed - GAP));
        }
        double lacking = Math.min(wanted, CodeView.heightOf(ROWS_BEFORE_LINES)) - (room - (y - snappedTopInset()));
        for (Node line : lines) {
            double whole = line.prefHeight(width);
            double least = line.minHeight(width);
            // Text is given up by whole lines.
            double height = lacking <= 0 ? whole : Math.max(least, whole - Math.ceil(lacking / least) * least + 1);
            lacking -= whole - height;
            y = place(line, y, width, height);
        }
        double forRemarks = remarks.prefHeight(width) + GAP;
        remarks.setVisible(bottom - y - forRemarks >= Math.min(wanted, CodeView.heightOf(ROWS_BEFORE_REMARKS)));
        double left = bottom - y - (remarks.isVisible() ? forRemarks : 0);
        y = place(call, y, width, Math.min(wanted, Math.max(left, CodeView.heightOf(1))));
        place(remarks, y, width, forRemarks - GAP);
    }

    private double innerWidth() {
        return getWidth() - snappedLeftInset() - snappedRightInset();
    }

    private double place(Node node, double y, double width, double height) {
        node.resizeRelocate(snappedLeftInset(), y, width, Math.ceil(height));
        return y + Math.ceil(height) + GAP;
    }
}
