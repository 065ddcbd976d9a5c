package countersign.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import javafx.css.Stylesheet;

/**
 * A step of the build. It writes each stylesheet in JavaFX's binary form, which is loaded in its place and needs no
 * parsing. AtlantaFX brings such files for its themes, but in a version that this JavaFX cannot read.
 */
public final class StyleCompiler {
    private StyleCompiler() {}

    /** The argument is the folder of compiled classes and resources. */
    public static void main(String[] args) throws IOException {
        Path classes = Path.of(args[0]);
        try (DirectoryStream<Path> sheets = Files.newDirectoryStream(classes.resolve("css"), "*.css")) {
            for (Path sheet : sheets) {
                compile(sheet);
            }
        }
        for (var theme : List.of(new PrimerLight(), new PrimerDark())) {
            String name = theme.getUserAgentStylesheet();
            Path copy = Path.of(args[0], name);
            Files.createDirectories(requireNonNull(copy.getParent()));
            try (InputStream text = requireNonNull(theme.getClass().getResourceAsStream(name))) {
                Files.copy(text, copy, StandardCopyOption.REPLACE_EXISTING);
            }
            compile(copy);
            Files.delete(copy);
        }
    }

    private static void compile(Path sheet) throws IOException {
        Stylesheet.convertToBinary(sheet.toFile(), new File(sheet.toString().replaceFirst("css$", "bss")));
    }
}
