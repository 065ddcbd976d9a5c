package countersign.ui.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortcutTest {
    @Test
    void noTwoShortcutsShareTheirKeys() {
        assertThat(Stream.of(Shortcut.values()).map(Shortcut::label)).doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {"SEARCH Ctrl+F ⌘F", "COMPACT Ctrl+Shift+M ⇧⌘M", "ONCE Alt+O ⌥O", "SETTINGS Ctrl+, ⌘,"})
    void keysAreWrittenAsEachSystemWritesThem(Shortcut shortcut, String elsewhere, String onMac) {
        assertThat(shortcut.label(false)).isEqualTo(elsewhere);
        assertThat(shortcut.label(true)).isEqualTo(onMac);
    }

    @ParameterizedTest
    @CsvSource({"false,false,true,true", "false,false,false,false", "false,true,true,false", "true,false,true,false"})
    void onlyAltAloneAnswers(boolean shift, boolean control, boolean alt, boolean answers) {
        var press = new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.O, shift, control, alt, false);
        assertThat(Shortcut.ONCE.matches(press)).isEqualTo(answers);
    }
}
