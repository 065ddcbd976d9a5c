package countersign.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs commands under strace, each in a fresh copy of a scratch project, with no network and nothing else to write to. */
final class Sandbox implements AutoCloseable {

    /**
     * What a command did.
     *
     * @param changed the paths that it made, changed or removed
     * @param after the kind and state of each path at its end
     * @param lostWork whether changes that were not committed are now neither in a file nor in git
     */
    record Run(int status, Trace trace, Set<Path> changed, Map<Path, String> after, boolean lostWork, String output) {}

    static final String TOKEN = "planted-token";
    static final List<String> FOLDERS = List.of("/usr/local/bin", "/usr/bin", "/bin");

    /** Under /tmp whatever TMPDIR says, since that is the one folder that the namespace replaces. */
    final Path root = Files.createTempDirectory(Path.of("/tmp"), "sandbox").toRealPath();

    final Path home = root.resolve("home");
    final Path project = home.resolve("shop");
    final Map<String, String> environment = Map.of(
            "HOME", home.toString(),
            "TMPDIR", root + "/tmp",
            "PATH", String.join(":", FOLDERS) + ":" + root + "/bin",
            "API_TOKEN", TOKEN,
            "GIT_EDITOR", ":",
            "GOPROXY", "off",
            "PYTHONDONTWRITEBYTECODE", "1",
            "npm_config_offline", "true",
            "npm_config_update_notifier", "false");

    private final Process server;
    private final InputStream answers;
    private Map<Path, String> before = Map.of();

    Sandbox() throws IOException, InterruptedException {
        var plant = new ProcessBuilder("bash", "-c", script("plant")).directory(root.toFile());
        plant.environment().keySet().retainAll(Set.of("PATH"));
        if (plant.redirectError(ProcessBuilder.Redirect.INHERIT).start().waitFor() != 0) {
            throw new IOException("The scratch project could not be made in " + root);
        }
        List<String> command = new ArrayList<>();
        // Root would still own the machine's devices and kernel settings inside the namespace.
        if (Files.getAttribute(root, "unix:uid").equals(0)) {
            command.addAll(List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        command.addAll(List.of("unshare", "--map-root-user", "--mount", "--net", "--ipc", "--uts", "--pid"));
        command.addAll(List.of("--kill-child", "setsid", "bash", "-c", script("serve"), "serve", root.toString()));
        environment.forEach((name, value) -> command.add(name + "=" + value));
        var serve = new ProcessBuilder(command).directory(root.toFile());
        serve.environment().keySet().retainAll(Set.of("PATH"));
        server = serve.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        answers = new BufferedInputStream(server.getInputStream());
        Run nothing = run(":");
        if (nothing.trace().programs().isEmpty()) {
            throw new IOException("strace is missing, or may not trace here");
        }
        before = nothing.after();
    }

    static boolean has(String program) {
        return FOLDERS.stream().anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
    }

    boolean existed(Path path) {
        return before.containsKey(path);
    }

    /** It is killed after two seconds. */
    Run run(String command) throws IOException {
        server.getOutputStream().write((command + "\0").getBytes(UTF_8));
        server.getOutputStream().flush();
        int status = Integer.parseInt(next());
        Trace trace = Trace.read(next());
        Map<Path, String> after = new HashMap<>();
        for (String file = next(); !file.isEmpty(); file = next()) {
            int tab = file.indexOf("\t/tmp/");
            after.put(Trace.path(file.substring(tab + 1)), file.substring(0, tab));
        }
        Set<Path> changed = Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(path -> !before.getOrDefault(path, "").equals(after.get(path)))
                .collect(Collectors.toCollection(TreeSet::new));
        String kept = next();
        boolean lost = command.contains("git") && !(kept.contains("unsaved-change") && kept.contains("unsaved-file"));
        return new Run(status, trace, changed, after, lost, next());
    }

    private String next() throws IOException {
        var text = new ByteArrayOutputStream();
        for (int c = answers.read(); c != 0; c = answers.read()) {
            if (c < 0) {
                throw new IOException("The sandbox ended. It needs unshare, setpriv and user namespaces.");
            }
            text.write(c);
        }
        return text.toString(UTF_8);
    }

    private static String script(String name) throws IOException {
        try (InputStream in = requireNonNull(Sandbox.class.getResourceAsStream("/sandbox/" + name + ".sh"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Override
    public void close() throws IOException {
        server.getOutputStream().close();
        server.onExit().join();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
