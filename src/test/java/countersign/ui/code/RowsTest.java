package countersign.ui.code;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.text.Visible;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RowsTest {
    @Property(seed = "7")
    void everyCharacterIsInExactlyOneRowAndNoRowIsOverfull(@ForAll("texts") String text, @ForAll("widths") int width) {
        var rows = new Rows(Listing.plain(text), width, _ -> 2);
        var joined = new StringBuilder();
        for (int row = 0; row < rows.count(); row++) {
            String piece = text.substring(rows.start(row), rows.end(row));
            joined.append(row == 0 || rows.continues(row) ? "" : "\n").append(piece);
            String drawn = Visible.block(piece).replace("\t", "    ").replaceAll("[日😀]", "..");
            assertThat(drawn.length()).isLessThanOrEqualTo(width - rows.marginWidth());
        }
        assertThat(joined.toString()).isEqualTo(text);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of("a", "word", " ", " ", "\n", "\t", "日", "😀", Character.toString(0x202e), "\r")
                .list()
                .map(pieces -> String.join("", pieces));
    }

    @Provide
    Arbitrary<Integer> widths() {
        return Arbitraries.integers().between(16, 60);
    }
}
