package countersign.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** An X server of the test's own, and a keyboard for it. Needs Xvfb and xdotool. */
public final class VirtualDisplay implements AutoCloseable {
    private final Path folder = Files.createTempDirectory("display");
    private final Process server;
    private final String name;

    public VirtualDisplay() throws IOException {
        server = new ProcessBuilder(
                        "Xvfb",
                        "-displayfd",
                        "1",
                        "-screen",
                        "0",
                        "1440x900x24",
                        "-nolisten",
                        "tcp",
                        "-noreset",
                        // The pointer would be drawn into the frame buffer, where it passes for text.
                        "-nocursor",
                        "-fbdir",
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        name = ":" + requireNonNull(server.inputReader(UTF_8).readLine(), "Xvfb did not start");
    }

    public String name() {
        return name;
    }

    public FrameBuffer screen() throws IOException {
        return new FrameBuffer(folder.resolve("Xvfb_screen0"));
    }

    /** The title of the console's window; empty while there is none. */
    public String title() throws IOException {
        return onWindow("getwindowname", "%1").strip();
    }

    /** Presses chords such as {@code alt+s}, one after another. */
    public void press(String... chords) throws IOException {
        for (String chord : chords) {
            focus();
            xdotool("key", chord);
        }
    }

    /** Takes xdotool's commands, one a line, with no process to start for each. */
    public Writer script() throws IOException {
        var builder = new ProcessBuilder("xdotool", "-");
        builder.environment().put("DISPLAY", name);
        return builder.start().outputWriter(UTF_8);
    }

    public void type(String text) throws IOException {
        focus();
        xdotool("type", text);
    }

    @Override
    public void close() {
        server.destroy();
        server.onExit().join();
        folder.toFile().deleteOnExit();
    }

    /** There is no window manager to do it. */
    public void focus() throws IOException {
        onWindow("windowfocus", "--sync", "%1");
    }

    private String onWindow(String... command) throws IOException {
        return xdotool(Stream.concat(Stream.of("search", "--onlyvisible", "--name", "^Countersign"), Stream.of(command))
                .toArray(String[]::new));
    }

    private String xdotool(String... args) throws IOException {
        var builder = new ProcessBuilder("xdotool");
        builder.command().addAll(List.of(args));
        builder.environment().put("DISPLAY", name);
        return Programs.finish(builder.start()).out();
    }
}
