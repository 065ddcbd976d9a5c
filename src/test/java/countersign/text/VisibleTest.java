package countersign.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VisibleTest {
    @ParameterizedTest
    @ValueSource(ints = {0, 0x1b, 0x7f, 0xa0, 0x200b, 0x202e, 0x2028, 0x3164, 0xd800, 0xfe0f, 0xe0041})
    void aHiddenCharacterIsSpeltOut(int hidden) {
        assertThat(Visible.block("a" + Character.toString(hidden))).isEqualTo("a\\u{%X}".formatted(hidden));
    }

    @Test
    void onlyABlockKeepsItsLayout() {
        assertThat(Visible.block("é\t日\r\n")).isEqualTo("é\t日\\r\n");
        assertThat(Visible.line("é\t日\r\n", 20)).isEqualTo("é\\t日\\r\\n");
    }

    @Test
    void aCutNeverSplitsACharacter() {
        assertThat(Visible.shorten("a😀b", 2)).isEqualTo("a…");
        assertThat(Visible.shorten("a😀b", 4)).isEqualTo("a😀b");
    }
}
