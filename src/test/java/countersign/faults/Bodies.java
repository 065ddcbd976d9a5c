package countersign.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.project.Home;
import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** Requests for {@code /v1/calls}, made as text, since some would not fit in memory as trees. */
record Bodies(Home home) {
    /** A home in which the tool {@code covered} is allowed. */
    static Bodies in(Path user) throws IOException {
        Home home = Programs.homeIn(user);
        home.create();
        Files.writeString(home.config(), """
                {"approvals":{"allow":[{"type":"tool","matcher":"exact","pattern":"covered"}]}}""");
        return new Bodies(home);
    }

    String call(String tool, String input) {
        return "{\"agent\":\"test\",\"conversation\":\"one\",\"cwd\":\"" + home.user() + "\",\"call\":{\"name\":\""
                + tool + "\",\"input\":" + input + "}}";
    }

    static String http(String body) {
        return head(body.getBytes(UTF_8).length) + body;
    }

    static String head(int length) {
        return "POST /v1/calls HTTP/1.1\r\nContent-Length: " + length + "\r\n\r\n";
    }

    /** The unit repeated between the two ends, to at most this many bytes. */
    static String filled(String start, String unit, String end, int bytes) {
        return start + unit.repeat((bytes - start.length() - end.length()) / unit.getBytes(UTF_8).length) + end;
    }

    static String text(int bytes) {
        return filled("{\"text\":\"", "x", "\"}", bytes);
    }

    /** Inputs of about this size, each the worst for some step between bytes and a decision. */
    static Map<String, Supplier<String>> shapes(int bytes) {
        var shapes = new LinkedHashMap<String, Supplier<String>>();
        shapes.put("text", () -> text(bytes));
        shapes.put("wide text", () -> filled("{\"text\":\"\\u20ac", "x", "\"}", bytes));
        shapes.put("escapes", () -> filled("{\"text\":\"", "\\ud800\\n", "\"}", bytes));
        shapes.put("zeros", () -> filled("[", "0,", "0]", bytes));
        shapes.put("exponents", () -> filled("[", "1e20,", "0]", bytes));
        shapes.put("empty objects", () -> filled("[", "{},", "0]", bytes));
        shapes.put("small objects", () -> filled("[", "{\"a\":\"b\"},", "0]", bytes));
        shapes.put("deep arrays", () -> filled("[", "[".repeat(190) + "]".repeat(190) + ",", "0]", bytes));
        shapes.put("one key", () -> filled("{\"", "k", "\":0}", bytes));
        shapes.put("addresses", () -> filled("{\"url\":\"", "http://a.example/ ", "\"}", bytes));
        return shapes;
    }
}
