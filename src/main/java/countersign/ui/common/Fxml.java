package countersign.ui.common;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import javafx.fxml.FXMLLoader;
import javafx.scene.Parent;

public final class Fxml {
    private Fxml() {}

    /** Loads {@code /fxml/NAME.fxml}, giving it and the files that it includes the controllers that they name. */
    public static Parent load(String name, Object... controllers) {
        var loader = new FXMLLoader(Fxml.class.getResource("/fxml/" + name + ".fxml"));
        loader.setResources(new KeyHints());
        loader.setControllerFactory(type -> Stream.of(controllers)
                .filter(type::isInstance)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " needs a " + type.getName())));
        try {
            return loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
