package countersign.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.gate.Console;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javafx.scene.Node;
import javafx.scene.control.Labeled;
import javafx.scene.image.PixelFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import javafx.stage.Stage;
import javafx.stage.Window;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The real window on a real console and socket, driven by clicks and keys. Each test has a home and a project of its own. */
public abstract class WindowTest {
    protected final FxRobot robot = new FxRobot();
    protected Home home;
    protected Path project;
    protected ServedConsole served;
    protected Stage stage;
    protected MainWindow window;

    @BeforeAll
    static void keepAwayFromMidnight() {
        TimeZone.setDefault(TimeZone.getTimeZone(Programs.midday()));
    }

    @BeforeEach
    void openConsole(@TempDir Path folder) throws Exception {
        Path real = folder.toRealPath();
        home = Home.of(Map.of(
                "HOME",
                real.toString(),
                "COUNTERSIGN_HOME",
                real.resolve("home").toString()));
        project = Files.createDirectories(real.resolve("shop/.git")).getParent();
        home.create();
        FxToolkit.registerPrimaryStage();
        open();
    }

    @AfterEach
    void closeConsole() throws Exception {
        robot.release(new KeyCode[0]);
        robot.interact(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        served.close();
    }

    protected void restart() throws Exception {
        restartOn(home);
    }

    protected void restartOn(Home other) throws Exception {
        closeConsole();
        home = other;
        open();
    }

    protected Console console() {
        return served.console();
    }

    protected static ObjectNode bash(String command) {
        return call("Bash", Json.object().put("command", command));
    }

    protected static ObjectNode call(String name, JsonNode input) {
        return Json.object().put("name", name).set("input", input);
    }

    protected ObjectNode request(String conversation, String turn, JsonNode call) {
        return Json.object()
                .put("agent", "claude")
                .put("conversation", conversation)
                .put("turn", turn)
                .put("cwd", project.toString())
                .set("call", call);
    }

    protected CompletableFuture<JsonNode> ask(JsonNode call) {
        return post("/v1/calls", request("first", "1", call));
    }

    protected CompletableFuture<JsonNode> post(String route, JsonNode body) {
        ServedConsole to = served;
        return CompletableFuture.supplyAsync(
                () -> {
                    try (SocketClient client = to.connect()) {
                        return client.post(route, Json.compact(body)).json();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                Thread::startVirtualThread);
    }

    /** "allow by human". */
    protected static String decided(CompletableFuture<JsonNode> reply) {
        JsonNode json =
                reply.orTimeout(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        return json.path("decision").asString() + " by " + json.path("by").asString();
    }

    /** Clicks once the control is there and takes clicks. */
    protected void click(String query) {
        until(() -> usable(query).isPresent());
        robot.clickOn(onWindow(() -> usable(query).orElseThrow()));
    }

    /** Presses Alt and a key once the card takes answers. */
    protected void alt(KeyCode key) {
        awaitCard();
        robot.push(KeyCode.ALT, key);
    }

    protected void awaitCard() {
        until(() -> usable("#once").isPresent());
    }

    protected void awaitText(String part) {
        await().pollInterval(Duration.ofMillis(10))
                .atMost(Programs.PATIENCE)
                .untilAsserted(() -> assertThat(shownText()).contains(part));
    }

    /** Every piece of text in view. */
    protected String shownText() {
        return onWindow(() -> robot.lookup((Node node) -> node instanceof Text && isShown(node)).queryAll().stream()
                .map(node -> node.getParent() instanceof Labeled label ? label.getText() : ((Text) node).getText())
                .collect(joining("\n")));
    }

    protected boolean isUsable(String query) {
        return onWindow(() -> usable(query).isPresent());
    }

    /** Waits for a condition, which is looked at on the window's thread. */
    protected void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .atMost(Programs.PATIENCE)
                .until(() -> onWindow(condition));
    }

    protected static <T> T onWindow(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(Programs.PATIENCE.toMillis(), work);
    }

    /** With {@code -Dscreenshots=FOLDER}, saves the window large and light, and small and dark. */
    protected void screenshot(String name) throws IOException {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            save(Theme.DARK, MainWindow.MIN_WIDTH, MainWindow.MIN_HEIGHT, Path.of(folder, name + "-dark.png"));
            save(Theme.LIGHT, 1240, 800, Path.of(folder, name + "-light.png"));
        }
    }

    /** The same without resizing the window. */
    protected void screenshotAtItsSize(String name) throws IOException {
        String folder = System.getProperty("screenshots");
        if (folder != null) {
            robot.sleep(1000);
            int width = onWindow(() -> (int) stage.getWidth());
            int height = onWindow(() -> (int) stage.getHeight());
            save(Theme.DARK, width, height, Path.of(folder, name + "-dark.png"));
            save(Theme.LIGHT, width, height, Path.of(folder, name + "-light.png"));
        }
    }

    private void save(Theme theme, int width, int height, Path file) throws IOException {
        robot.interact(() -> {
            theme.apply();
            stage.setWidth(width);
            stage.setHeight(height);
        });
        robot.sleep(600);
        int[] pixels = new int[width * height];
        onWindow(() -> stage.getScene().snapshot(null))
                .getPixelReader()
                .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, width, height, pixels, 0, width);
        Files.createDirectories(file.getParent());
        ImageIO.write(image, "png", file.toFile());
    }

    private Optional<Node> usable(String query) {
        return robot.lookup(query).queryAll().stream()
                .filter(node -> isShown(node)
                        && !node.isDisabled()
                        && node.getLayoutBounds().getWidth() > 0)
                .findFirst();
    }

    protected static boolean isShown(Node node) {
        return node == null || (node.isVisible() && isShown(node.getParent()));
    }

    private void open() throws Exception {
        served = ServedConsole.on(home);
        robot.interact(() -> {
            Theme.LIGHT.apply();
            stage = new Stage();
            window = new MainWindow(served.console(), stage);
            window.build();
            stage.show();
            stage.requestFocus();
        });
    }
}
