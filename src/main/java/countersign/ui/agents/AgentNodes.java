package countersign.ui.agents;

import atlantafx.base.theme.Styles;
import countersign.agent.Problem;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The rows of the Agents screen that depend on data. */
final class AgentNodes {
    private AgentNodes() {}

    static Node row(Source source) {
        var text = new VBox(1, Nodes.label(source.title(), Styles.TEXT_BOLD), Nodes.label(source.summary(), "caption"));
        return Nodes.row(10, sign(source), Nodes.stretched(text));
    }

    static Node problem(Problem problem) {
        var box = new VBox(
                2,
                Nodes.paragraph(Visible.line(problem.what(), 1000)),
                Nodes.paragraph(Visible.line(problem.remedy(), 1000), Styles.TEXT_BOLD));
        HBox row = Nodes.row(8, Nodes.icon(Feather.ALERT_TRIANGLE), Nodes.stretched(box));
        row.getStyleClass().addAll("callout", "caution");
        return row;
    }

    static Node ability(String text, boolean has) {
        return Nodes.row(
                8,
                has ? Nodes.icon(Feather.CHECK, Styles.SUCCESS) : Nodes.icon(Feather.MINUS),
                Nodes.stretched(Nodes.paragraph(text)));
    }

    static Node ownLevel(Source.OwnLevel own, Runnable reset) {
        Button button = Nodes.button("Reset", reset, Styles.SMALL, "reset-level");
        button.setAccessibleText("Give “" + own.label() + "” the level of its agent");
        return Nodes.row(8, Nodes.stretched(Nodes.label(own.level().title() + " in “" + own.label() + "”")), button);
    }

    static <T> void fill(VBox box, List<T> items, Function<T, Node> view) {
        box.getChildren().setAll(items.stream().map(view).toList());
        Nodes.show(box, !items.isEmpty());
    }

    private static Node sign(Source source) {
        if (!(source instanceof Source.Agent agent)) {
            return Nodes.icon(Feather.TERMINAL);
        }
        if (!agent.diagnosis().problems().isEmpty()) {
            return Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING);
        }
        return agent.diagnosis().state().hasHook()
                ? Nodes.icon(Feather.CHECK_CIRCLE, Styles.SUCCESS)
                : Nodes.icon(Feather.CIRCLE);
    }
}
