package countersign.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.project.Home;
import countersign.text.Visible;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;

/** All that a command sees of its process, so that a test can stand in for it. Output is UTF-8 in every locale. */
public record Terminal(Map<String, String> environment, InputStream in, PrintWriter out, PrintWriter err) {
    public static Terminal system() {
        return new Terminal(
                System.getenv(),
                System.in,
                new PrintWriter(new FileOutputStream(FileDescriptor.out), false, UTF_8),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    public Home home() {
        return Home.of(environment);
    }

    /** One line on stdout, in which nothing can steer the terminal. */
    public void say(String line) {
        out.println(Visible.line(line, 2000));
    }

    /** One line on stderr. The message may quote an agent, so nothing in it can steer the terminal. */
    public void complain(String message) {
        err.println("countersign: " + Visible.line(message, 2000));
        err.flush();
    }
}
