package countersign.ui.bus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the session bus from the environment alone, so that a process which is given none reaches none. */
final class BusSocket {
    private BusSocket() {}

    /** Only a socket with a path will do: Java cannot open an abstract one. */
    static Optional<Path> of(Map<String, String> environment) {
        String addresses = environment.getOrDefault("DBUS_SESSION_BUS_ADDRESS", "");
        Stream<Path> sockets = addresses.isEmpty()
                ? Stream.of(Path.of(environment.getOrDefault("XDG_RUNTIME_DIR", ""), "bus"))
                : Stream.of(addresses.split(";"))
                        .filter(address -> address.startsWith("unix:"))
                        .flatMap(address ->
                                Stream.of(address.substring("unix:".length()).split(",")))
                        .filter(part -> part.startsWith("path="))
                        .map(part -> part.substring("path=".length()).replace("+", "%2B"))
                        .map(path -> Path.of(URLDecoder.decode(path, UTF_8)));
        return sockets.filter(Path::isAbsolute).filter(Files::exists).findFirst();
    }
}
