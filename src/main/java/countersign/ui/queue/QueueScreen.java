package countersign.ui.queue;

import countersign.gate.Console;
import countersign.ui.common.Fxml;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Parent;
import javafx.scene.input.KeyEvent;

/** Puts the Queue screen together. */
public final class QueueScreen implements Screen {
    private final CardViewModel card;
    private final QueueViewModel queue;
    private final CardController cardController;
    private final AnswersController answersController;
    private final QueueController queueController;
    private final Parent root;
    private boolean shown;

    public QueueScreen(Console console, Tasks tasks) {
        card = new CardViewModel(console, tasks, QueueScreen::after);
        queue = new QueueViewModel(console, tasks, card);
        cardController = new CardController(card);
        answersController = new AnswersController(card, console.database().durable());
        queueController = new QueueController(queue);
        root = Fxml.load("queue", queueController, cardController, answersController);
        console.watch(tasks.coalesced(() -> {
            if (shown) {
                queue.refresh();
            }
        }));
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean nowShown) {
        shown = nowShown;
        if (shown) {
            queueController.focus();
            card.guard();
            queue.refresh();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        boolean altAlone = key.isAltDown() && !key.isControlDown() && !key.isMetaDown();
        return altAlone
                && card.card.get() != null
                && (answersController.press(key.getCode())
                        || cardController.press(key.getCode())
                        || queueController.press(key.getCode()));
    }

    private static void after(Duration delay, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Platform::runLater)
                .execute(action);
    }
}
