package countersign.ui;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import atlantafx.base.theme.StylesheetURLHandler;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import javafx.css.Stylesheet;

/**
 * A step of the build. It adds the light and dark themes to the stylesheets, and writes each sheet in JavaFX's binary
 * form, which is loaded in its place and needs no parsing.
 */
public final class StyleCompiler {
    /** The parts of the theme whose controls the window uses. The rest would double the time that it takes to load. */
    private static final Set<String> MODULES = Set.of(
            "button",
            "checkbox",
            "combo-box",
            "data",
            "dialog",
            "extras",
            "hyperlink",
            "label",
            "menu",
            "radio",
            "scrolling",
            "separator",
            "split-pane",
            "tab-pane",
            "text-input",
            "toggle-button",
            "tooltip");

    private StyleCompiler() {}

    /** The argument is the build's folder of stylesheets. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[0]);
        copy(new PrimerLight().getUserAgentStylesheet(MODULES), folder.resolve("light.css"));
        copy(new PrimerDark().getUserAgentStylesheet(MODULES), folder.resolve("dark.css"));
        try (DirectoryStream<Path> sheets = Files.newDirectoryStream(folder, "*.css")) {
            for (Path sheet : sheets) {
                Path binary = Path.of(sheet.toString().replaceFirst("css$", "bss"));
                Stylesheet.convertToBinary(sheet.toFile(), binary.toFile());
            }
        }
    }

    private static void copy(String theme, Path file) throws IOException {
        try (InputStream text =
                URL.of(URI.create(theme), new StylesheetURLHandler()).openStream()) {
            Files.write(file, text.readAllBytes());
        }
    }
}
