package countersign.ui.settings;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.grant.Side;
import countersign.policy.Rule;
import countersign.project.config.Config;
import countersign.text.Json;
import countersign.ui.Theme;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import javafx.application.Application;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class SettingsScreenTest extends WindowTest {
    @Test
    void writesEachSettingAndKeepsTheRestOfTheFile() throws IOException {
        Files.writeString(home.config(), "{\"note\": \"mine\", \"history\": {\"keepDays\": 30}}");
        open("30");
        screenshot("settings");

        click("#theme-dark");
        until(() -> Application.getUserAgentStylesheet().contains("dark"));
        click("#notifications");
        until(() -> !config().window().notifications());
        click("#sound");
        until(() -> config().window().sound());
        click("#history");
        until(() -> !config().history().enabled().orElseThrow());
        enter("#daysKept", "7", KeyCode.ENTER);
        until(() -> config().history().keepDays().orElseThrow() == 7);
        enter("#expiry", "600", KeyCode.TAB);
        until(() -> config().hooks().expiry().equals(Optional.of(Duration.ofMinutes(10))));
        enter("#expiry", "soon", KeyCode.ENTER);
        awaitText("Not saved. The number of seconds must be a whole number");
        enter("#expiry", "", KeyCode.ENTER);
        until(() -> config().hooks().expiry().isEmpty());

        assertThat(Json.parse(Files.readString(home.config()))).isEqualTo(Json.parse("""
                {"note": "mine", "history": {"keepDays": 7, "enabled": false}, "hooks": {},
                 "window": {"theme": "dark", "notifications": false, "sound": true}}"""));
    }

    @Test
    void saysWhileTheHistorySettingIsNotYetInForce() throws Exception {
        open("90");
        assertThat(shownText()).doesNotContain("still being recorded", "Nothing is being kept");
        click("#history");
        awaitText("Calls are still being recorded");

        restart();
        open("90");
        assertThat(shownText()).doesNotContain("still being recorded", "Nothing is being kept");
        click("#history");
        awaitText("Nothing is being kept yet");
    }

    @Test
    void keepsAnEditMadeElsewhereWhileTheScreenIsOpen() throws IOException {
        open("90");
        Files.writeString(home.config(), "{\"history\": {\"keepDays\": 5}}");

        click("#sound");

        until(() -> config().window().sound());
        assertThat(config().history().keepDays().orElseThrow()).isEqualTo(5);
        open("5");
    }

    @Test
    void keepsItsColoursWhileTheFileIsUnreadableAndFollowsTheRepair() throws IOException {
        Files.writeString(home.config(), "{\"window\": ");
        robot.interact(Theme.DARK::apply);
        robot.push(KeyCode.SHORTCUT, KeyCode.COMMA);
        awaitText("Correct the file in an editor");
        assertThat(onWindow(Application::getUserAgentStylesheet)).contains("dark");

        Files.writeString(home.config(), "{\"window\": {\"theme\": \"light\"}}");
        until(() -> Application.getUserAgentStylesheet().contains("light"));
        assertThat(isUsable("#sound")).isTrue();
    }

    @Test
    void leavesAnUnreadableFileAlone() throws IOException {
        open("90");
        Files.writeString(home.config(), "{\"approvals\": ");

        click("#sound");

        awaitText("Correct the file in an editor");
        assertThat(isUsable("#sound")).isFalse();
        assertThat(onWindow(() -> robot.lookup("#sound").<CheckBox>query().isSelected()))
                .isFalse();
        assertThat(home.config()).hasContent("{\"approvals\": ");
    }

    @Test
    void addsEditsAndRemovesADeclaredRuleBesideAnUnreadableOne() throws IOException {
        Files.writeString(home.config(), "{\"approvals\": {\"escalate\": [{\"type\": \"future\"}]}}");
        open("90");
        robot.push(KeyCode.ALT, KeyCode.G);
        awaitText("An entry of the escalate list that cannot be read");

        click("#add");
        robot.interact(() -> robot.lookup("#side")
                .<ComboBox<Side>>query()
                .getSelectionModel()
                .selectLast());
        enter("#pattern", "git push", KeyCode.ENTER);
        awaitText("Added “git push” to config.json.");
        assertThat(config().rules().rules())
                .singleElement()
                .extracting(Rule::side)
                .isEqualTo(Side.ESCALATE);
        screenshot("settings-rules");

        click("#edit");
        enter("#pattern", "git pull", KeyCode.ENTER);
        awaitText("Changed to “git pull”.");
        assertThat(Json.parse(Files.readString(home.config())).at("/approvals/escalate"))
                .isEqualTo(Json.parse("""
                [{"type": "future"}, {"type": "shell", "matcher": "exact", "pattern": "git pull"}]"""));

        click("#remove");
        awaitText("Removed “git pull”.");
        assertThat(Json.parse(Files.readString(home.config())))
                .isEqualTo(Json.parse("{\"approvals\": {\"escalate\": [{\"type\": \"future\"}]}}"));
    }

    @Test
    void aDeclaredRuleDecidesTheNextCall() {
        open("90");
        robot.push(KeyCode.ALT, KeyCode.G);
        click("#add");
        enter("#pattern", "make", KeyCode.ENTER);
        awaitText("Added “make” to config.json.");

        assertThat(decided(ask(bash("make")))).isEqualTo("allow by config");
    }

    private void open(String daysShown) {
        robot.push(KeyCode.SHORTCUT, KeyCode.COMMA);
        until(() -> robot.lookup("#daysKept")
                .<TextField>tryQuery()
                .filter(field -> field.getText().equals(daysShown))
                .isPresent());
    }

    private void enter(String field, String text, KeyCode then) {
        click(field);
        robot.interact(() -> robot.lookup(field).queryTextInputControl().setText(text));
        robot.push(then);
    }

    private Config config() {
        return console().config().get();
    }
}
