package countersign.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What {@code strace -f -y -xx} saw. The kernel has resolved the links in the paths that were opened.
 *
 * @param written also where only the sandbox's read-only root stopped it
 * @param contacts the sockets that it tried to reach
 */
record Trace(Set<Path> programs, Set<Path> read, Set<Path> written, Set<String> contacts) {
    private static final Pattern CALL = Pattern.compile("\\d++ ++(\\w++)\\((.*)\\) += (-?\\d++)(?:<([^>]*+)>)?(.*)");
    private static final Pattern STRING = Pattern.compile("\"([^\"]*+)\"");
    private static final Pattern WRITES = Pattern.compile("O_WRONLY|O_RDWR|O_CREAT|O_TRUNC");

    static Trace read(String text) {
        var trace =
                new Trace(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        text.lines().map(CALL::matcher).filter(Matcher::matches).forEach(trace::add);
        return trace;
    }

    /** The JVM's locale may have no way to spell other characters. */
    static Path path(String text) {
        return Path.of(text.replaceAll("[^\\x01-\\x7f]", "?"));
    }

    private void add(Matcher call) {
        String arguments = call.group(2);
        Matcher string = STRING.matcher(arguments);
        String named = string.find() ? decode(string.group(1)) : "";
        switch (call.group(1)) {
            case "execve", "execveat" -> {
                if (call.group(3).equals("0")) {
                    programs.add(path(named));
                }
            }
            case "connect", "bind", "sendto" -> {
                // The C library asks for the name cache whenever it looks up a user, and a port of 0 is no contact.
                if (arguments.matches(".*sa_family=AF_(INET|UNIX).*")
                        && !named.endsWith("/nscd/socket")
                        && !arguments.contains("port=htons(0)")) {
                    contacts.add(call.group(1) + " " + named);
                }
            }
            default -> {
                if (call.group(5).contains("EROFS")) {
                    written.add(path(named));
                } else if (call.group(4) != null && !arguments.contains("O_PATH")) {
                    boolean writes = call.group(1).equals("creat")
                            || WRITES.matcher(arguments).find();
                    (writes ? written : read).add(path(decode(call.group(4))));
                }
            }
        }
    }

    private static String decode(String escaped) {
        return new String(HexFormat.of().withPrefix("\\x").parseHex(escaped), UTF_8);
    }
}
