package countersign.call;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The hosts that a call's input names. Where parsers disagree, every reading is listed and the result is doubtful. */
public final class Hosts {
    /**
     * A host in a text, from {@code start} up to {@code end}.
     *
     * @param canonical null where what is written is no host
     */
    public record Found(
            int start, int end, String written, @Nullable String canonical) {}

    private static final Pattern URL_FIELD =
            Pattern.compile("(?:(?i:url|href|endpoint)|(?<![a-z])(?:uri|link)|Uri|URI|Link)[sS]?(?:_?\\d{1,3})?\\z");

    private final Set<String> names = new LinkedHashSet<>();
    private boolean doubtful;
    private boolean unknown;

    private Hosts() {}

    public static Hosts of(JsonNode input) {
        var hosts = new Hosts();
        hosts.visit(input, false);
        return hosts;
    }

    /** The form in which {@link #names} lists this host; null if it is not a host alone, without scheme or port. */
    public static @Nullable String canonical(String host) {
        return HostName.read(host).canonical();
    }

    /** The host of each URL in the text, in order. */
    public static List<Found> find(String text) {
        var found = new ArrayList<Found>();
        UrlScanner.scan(text, url -> {
            if (url.start() < url.end()) {
                String written = text.substring(url.start(), url.end());
                found.add(new Found(url.start(), url.end(), written, url.host().canonical()));
            }
        });
        return found;
    }

    /** Lower-case ASCII, without port or final dot, from every string and key at any depth. */
    public Set<String> names() {
        return Collections.unmodifiableSet(names);
    }

    /** Whether the call might reach something that {@link #names} lacks, so that no host-bound allow covers it. */
    public boolean doubtful() {
        return doubtful;
    }

    /** Whether it names a host whose ASCII form cannot be worked out here, and which may so be any refused one. */
    public boolean hasUnknown() {
        return unknown;
    }

    private void visit(JsonNode value, boolean urlField) {
        if (value.isString()) {
            read(value.stringValue(), urlField);
        } else if (value.isArray()) {
            value.forEach(item -> visit(item, urlField));
        } else if (value.isObject()) {
            int before = names.size();
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                read(field.getKey(), false);
                visit(field.getValue(), isUrlField(field.getKey()));
            }
            // An address given in parts, such as {"url": {"host": ...}}.
            doubtful |= urlField && names.size() == before;
        } else {
            doubtful |= urlField && value.isNumber();
        }
    }

    private static boolean isUrlField(String name) {
        return URL_FIELD
                .matcher(name.substring(Math.max(0, name.length() - 16)))
                .find();
    }

    /** A tool may pick URLs out of a string or hand all of it to a URL parser, so both readings count. */
    private void read(String text, boolean urlField) {
        UrlScanner.scan(text, url -> add(url.host()));
        HostName whole = UrlScanner.whole(text, urlField);
        unknown |= whole.unknown();
        if (whole.canonical() == null) {
            doubtful |= urlField;
        } else {
            doubtful |= !names.contains(whole.canonical());
            add(whole);
        }
    }

    private void add(HostName host) {
        names.addAll(host.readings());
        doubtful |= !host.certain();
        unknown |= host.unknown();
    }
}
