package countersign.ui.setup;

import countersign.agent.rules.OwnRule;
import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.editor.Step;
import countersign.text.Words;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import countersign.ui.setup.RuleOffers.Offer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The agents' own rules under their files, which of them are ticked, and the receipt for those accepted. */
final class RulesViewModel {
    /** A file's heading with all of its rules, or one rule. */
    record Line(boolean heading, List<Offer> offers) {
        Offer first() {
            return offers.getFirst();
        }
    }

    /** Null until the files have been read. */
    final ObjectProperty<@Nullable List<Line>> lines = new SimpleObjectProperty<>();

    final ObjectProperty<Set<Offer>> ticked = new SimpleObjectProperty<>(Set.of());
    final StringProperty summary = new SimpleStringProperty("");
    final StringProperty receipt = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    final BooleanProperty busy = new SimpleBooleanProperty();
    /** What the last acceptance stored. */
    final ObjectProperty<List<Step>> made = new SimpleObjectProperty<>(List.of());

    /** The person's own choices outlast a reading of the files, but not a change of the rule. */
    private final Map<OwnRule, Boolean> chosen = new HashMap<>();

    private final RuleOffers source;
    private final Editor editor;
    private final Tasks tasks;
    private final Loader<List<Offer>> loader;
    private List<Offer> offers = List.of();

    RulesViewModel(RuleOffers source, Editor editor, Tasks tasks) {
        this.source = source;
        this.editor = editor;
        this.tasks = tasks;
        this.loader = new Loader<>(tasks, this::show, this::fail);
    }

    /** Nothing can be accepted meanwhile, so that a click never takes a list that was not yet in view. */
    void refresh() {
        busy.set(true);
        loader.loadSoon(source::find);
    }

    boolean isTicked(Line line) {
        return line.offers().stream().anyMatch(ticked.get()::contains);
    }

    /** A rule with a caution is ticked only on its own line. */
    boolean canTick(Line line) {
        return isTicked(line) || line.offers().stream().anyMatch(line.heading() ? Offer::isSafe : Offer::isOpen);
    }

    void toggle(Line line) {
        boolean on = !isTicked(line);
        line.offers().forEach(offer -> chosen.put(offer.rule(), on && (!line.heading() || offer.isSafe())));
        count();
    }

    void accept() {
        List<Offer> taken = offers.stream().filter(ticked.get()::contains).toList();
        record Done(Edit edit, Editor.Result result) {}
        if (!taken.isEmpty() && start()) {
            tasks.write(
                    () -> {
                        Edit edit = source.accepting(taken);
                        return new Done(edit, editor.apply(edit));
                    },
                    done -> finish(
                            done.result(), done.edit().done(), done.result().made()),
                    this::fail);
        }
    }

    void undo() {
        List<Step> steps = made.get();
        if (!steps.isEmpty() && start()) {
            tasks.write(
                    () -> editor.undo(steps),
                    result -> finish(result, "Undone. Those rules are no longer held.", List.of()),
                    this::fail);
        }
    }

    private boolean start() {
        if (busy.get()) {
            return false;
        }
        busy.set(true);
        problem.set("");
        return true;
    }

    private void finish(Editor.Result result, String done, List<Step> undoable) {
        if (result.failure() == null) {
            receipt.set(done);
            made.set(undoable);
        } else {
            problem.set(result.failure());
        }
        refresh();
    }

    private void fail(String cause) {
        problem.set(cause);
        busy.set(false);
    }

    private void show(List<Offer> found) {
        offers = found;
        List<Line> all = new ArrayList<>();
        found.stream()
                .collect(Collectors.groupingBy(offer -> offer.rule().file(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(ofFile -> {
                    all.add(new Line(true, ofFile));
                    ofFile.forEach(offer -> all.add(new Line(false, List.of(offer))));
                });
        count();
        if (!all.equals(lines.get())) {
            lines.set(all);
        }
        busy.set(false);
    }

    private void count() {
        ticked.set(offers.stream()
                .filter(offer -> offer.isOpen() && chosen.getOrDefault(offer.rule(), offer.isSafe()))
                .collect(Collectors.toSet()));
        summary.set(Words.count(offers.size(), "rule")
                + part(Offer::held, "already held")
                + part(offer -> offer.isOpen() && !offer.isSafe(), "to look at first")
                + part(offer -> offer.rule().meaning().isSkipped(), "skipped"));
    }

    private String part(Predicate<Offer> which, String words) {
        long count = offers.stream().filter(which).count();
        return count == 0 ? "" : " · " + count + " " + words;
    }
}
