package countersign.ui.conversations;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.editor.GrantContext;
import countersign.gate.Console;
import countersign.gate.Notice;
import countersign.grant.Change;
import countersign.grant.Side;
import countersign.history.sloth.SlothStore;
import countersign.history.sloth.Stores;
import countersign.project.Home;
import countersign.ui.common.Tasks;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConversationsViewModelTest {
    private final Deque<Runnable> reads = new ArrayDeque<>();
    private Home home;
    private Console console;
    private ConversationsViewModel model;
    private ListViewModel list;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        home = Home.of(Map.of("HOME", folder.toString()));
        home.create();
        console = new Console(home);
        Histories.fill(home, 750);
        model = new ConversationsViewModel(
                console.home(),
                new OwnSource(console.database(), console.activity(), console.conversations(), console.board()),
                console.conversations(),
                console.gate(),
                console.notices(),
                new Tasks(reads::add, Runnable::run, Runnable::run, console.notices()::report));
        list = model.list;
        settle(model::refresh);
    }

    @AfterEach
    void stop() {
        console.close();
    }

    @Test
    void aRefreshKeepsEveryLoadedRowAndTheSelection() {
        assertThat(numbers()).hasSize(100);
        assertThat(opened()).isEqualTo("Task 750.");
        while (list.page.get().next() != null) {
            settle(() -> list.reached(numbers().size() - 1));
        }
        settle(() -> list.selected.set(20L));

        wake(3);
        settle(model::refresh);

        assertThat(numbers())
                .hasSize(750)
                .doesNotHaveDuplicates()
                .startsWith(3L, 750L)
                .endsWith(4L, 2L, 1L);
        assertThat(list.page.get().rows().getFirst().state()).isEqualTo(Row.State.LIVE);
        assertThat(opened()).isEqualTo("Task 20.");

        console.conversations()
                .get(Histories.id(20), home.user())
                .grants()
                .apply(List.of(new Change.Add(Side.DENY, Stores.shell("make"))));
        settle(model::refresh);
        assertThat(list.page.get().rows().get(numbers().indexOf(20L)).denies()).isEqualTo(1);
    }

    @Test
    void moreNewsThanAPageLeavesNoGap() {
        IntStream.rangeClosed(1, 150).forEach(this::wake);
        settle(model::refresh);
        settle(() -> list.reached(99));
        assertThat(numbers()).hasSize(200);
        assertThat(numbers().subList(0, 150)).allMatch(number -> number <= 150);
    }

    @Test
    void answersToAnEarlierSearchAreDropped() {
        settle(() -> {
            list.reached(99);
            list.search.set("task");
            list.search.set("part42");
        });
        assertThat(numbers()).containsExactly(429L, 426L, 423L, 420L, 42L);
        assertThat(opened()).isEqualTo("Task 429.");

        settle(() -> list.project.set(Optional.of(Path.of("/work/blog"))));
        assertThat(numbers()).containsExactly(420L);
        settle(() -> list.agent.set(Optional.of("claude")));
        assertThat(model.detail.get()).isNull();
    }

    @Test
    void opensAConversationThatIsFilteredOutAndFarDown() {
        settle(() -> list.search.set("part42"));
        settle(() -> model.open(Histories.id(7), () -> {}));
        settle(model::refresh);
        assertThat(opened()).isEqualTo("Task 7.");
        assertThat(list.search.get()).isEmpty();
    }

    @Test
    void saysSoWhenAConversationIsGone() {
        settle(() -> model.open(Histories.id(9999), () -> {}));
        assertThat(console.notices().list())
                .containsExactly(new Notice.Problem("That conversation is not in the history."));
    }

    @Test
    void aConfirmationHoldsOnlyForTheConversationThatItWasAskedFor() {
        model.askToDelete();
        settle(() -> list.selected.set(749L));
        settle(model::delete);
        assertThat(numbers()).startsWith(750L, 749L);

        model.askToDelete();
        settle(model::delete);
        assertThat(numbers()).startsWith(750L, 748L);
        assertThat(opened()).isEqualTo("Task 748.");
    }

    @Test
    void watchesAGauntSlothConversationAfterLeavingIt() throws IOException {
        var store = new Stores(SlothStore.defaultPath(home), Stores.Layout.FOLDER)
                .add(1, "/work/shop", null, "Older")
                .add(2, "/work/shop", Stores.allowing("make"), "Newer");
        settle(model.sources::showSloth);
        ((GrantContext.OfSloth) model.detail.get().grants())
                .conversation()
                .apply(List.of(new Change.Remove(Side.ALLOW, Stores.shell("make"))));
        settle(() -> list.selected.set(1L));
        assertThat(model.returned.get()).isNull();

        store.write(2, Stores.allowing("make"));
        settle(model::refresh);

        assertThat(model.returned.get().text()).contains("1 revoked grant back to “Newer”: make.");
        model.askToDelete();
        assertThat(model.confirmingDelete.get()).isFalse();
    }

    private void wake(int number) {
        console.conversations().started(Histories.id(number), home.user());
        console.activity().flush();
    }

    private void settle(Runnable action) {
        action.run();
        while (!reads.isEmpty()) {
            reads.remove().run();
        }
    }

    private List<Long> numbers() {
        return list.page.get().rows().stream().map(Row::number).toList();
    }

    private String opened() {
        return model.detail.get().row().label();
    }
}
