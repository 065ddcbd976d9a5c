package countersign.ui;

import countersign.gate.Conversations;
import countersign.gate.Levels;
import countersign.gate.Notice;
import countersign.gate.Notices;
import countersign.gate.WaitingCalls;
import countersign.gate.board.Board;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.project.config.Level;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the window shows around its screens. */
final class MainViewModel {
    final ObjectProperty<Place> place = new SimpleObjectProperty<>(Place.QUEUE);
    final IntegerProperty waiting = new SimpleIntegerProperty();

    /** The waiting calls, and the agents that wait in their terminals. */
    final IntegerProperty needed = new SimpleIntegerProperty();

    /** Problems before the rest, and the newest of each first. */
    final ObjectProperty<List<Notice>> banners = new SimpleObjectProperty<>(List.of());

    /** The compact window has room for one problem. The other notices wait for the full window. */
    final BooleanProperty compact = new SimpleBooleanProperty();

    private final Notices notices;
    private final WaitingCalls calls;
    private final Board board;
    private final Conversations conversations;
    private final Levels levels;
    private final Tasks tasks;
    private final Loader<List<Notice>> loader;

    MainViewModel(
            Notices notices, WaitingCalls calls, Board board, Conversations conversations, Levels levels, Tasks tasks) {
        this.notices = notices;
        this.calls = calls;
        this.board = board;
        this.conversations = conversations;
        this.levels = levels;
        this.tasks = tasks;
        this.loader = tasks.loader(this::show);

        compact.subscribe(_ -> refresh());
    }

    void dismiss(Notice notice) {
        notices.list().stream()
                .filter(posted -> posted.equals(notice)
                        || (posted instanceof Notice.Restored whole
                                && notice instanceof Notice.Restored shown
                                && whole.conversation().equals(shown.conversation())))
                .forEach(notices::dismiss);
    }

    void askAboutDangers(Notice.Unattended notice) {
        tasks.change(() -> levels.set(notice.conversation().agent(), Level.DANGEROUS), () -> dismiss(notice));
    }

    void askAboutEverything(Notice.Unattended notice) {
        tasks.change(() -> levels.set(notice.conversation(), Level.EVERYTHING), () -> dismiss(notice));
    }

    void count() {
        waiting.set(calls.count());
        needed.set(waiting.get() + board.inTerminals());
    }

    void refresh() {
        count();
        loader.load(() -> notices.list().stream()
                .flatMap(notice -> stillTrue(notice).stream())
                .toList());
    }

    /** A banner must not go on listing a grant that has since been revoked or narrowed. */
    private Optional<Notice> stillTrue(Notice notice) {
        if (!(notice instanceof Notice.Restored restored)) {
            return Optional.of(notice);
        }
        return conversations
                .find(restored.conversation())
                .map(conversation -> conversation.grants().read())
                .map(now -> new Notice.Restored(
                        restored.conversation(),
                        restored.title(),
                        kept(restored.allow(), now.on(Side.ALLOW)),
                        kept(restored.deny(), now.on(Side.DENY))))
                .filter(left -> !left.allow().isEmpty() || !left.deny().isEmpty())
                .map(Notice.class::cast);
    }

    private static List<Grant> kept(List<Grant> restored, List<Grant> now) {
        Set<Entry> entries = now.stream().map(Grant::entry).collect(Collectors.toSet());
        return restored.stream()
                .filter(grant -> entries.contains(grant.entry()))
                .toList();
    }

    private void show(List<Notice> posted) {
        banners.set(posted.reversed().stream()
                .sorted(Comparator.comparing(notice -> !(notice instanceof Notice.Problem)))
                .filter(notice -> !compact.get() || notice instanceof Notice.Problem)
                .limit(compact.get() ? 1 : Long.MAX_VALUE)
                .toList());
    }
}
