package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.css.CssParser;
import javafx.css.Declaration;
import javafx.css.Stylesheet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StyleCompilerTest {
    /** JavaFX would pass over a binary sheet that is missing or unreadable, and say nothing. */
    @ParameterizedTest
    @MethodSource("sheets")
    void theBinaryFormHasTheSelectorsAndPropertiesOfTheText(Path text) throws IOException {
        URL binary = text.resolveSibling(text.getFileName().toString().replace(".css", ".bss"))
                .toUri()
                .toURL();

        assertThat(rules(Stylesheet.loadBinary(binary)))
                .isNotEmpty()
                .isEqualTo(rules(new CssParser().parse(text.toUri().toURL())));
    }

    static List<Path> sheets() throws Exception {
        try (Stream<Path> files =
                Files.list(Path.of(Theme.class.getResource("/css").toURI()))) {
            return files.filter(file -> file.toString().endsWith(".css")).toList();
        }
    }

    private static List<String> rules(Stylesheet sheet) {
        return sheet.getRules().stream()
                .map(rule -> rule.getSelectors() + " "
                        + rule.getDeclarations().stream()
                                .map(Declaration::getProperty)
                                .toList())
                .toList();
    }
}
