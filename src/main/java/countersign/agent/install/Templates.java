package countersign.agent.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The texts that connecting fills in and installs. */
public final class Templates {
    private Templates() {}

    public static String read(String name) {
        try (InputStream in = requireNonNull(Templates.class.getResourceAsStream("/hook/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
