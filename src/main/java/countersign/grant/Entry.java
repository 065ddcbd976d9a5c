package countersign.grant;

import countersign.call.Hint;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.regexp.JsRegExp;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a grant or a declared rule is about. Every instance is valid, and equal entries are duplicates.
 *
 * @param pattern empty for the hint matcher
 * @param hints the pattern of the hint matcher; empty for the others
 * @param rate Gaunt Sloth's flag, carried along and not used here
 * @param path the glob to which an effect entry is bound
 */
public record Entry(
        Type type,
        Match matcher,
        String pattern,
        Map<Hint, Boolean> hints,
        @Nullable String server,
        @Nullable String host,
        @Nullable Boolean rate,
        @Nullable String path) {
    public static final String ANY_SERVER = "*";
    private static final int MAX_REGEXP = 200;

    public enum Type {
        SHELL("shell"),
        TOOL("tool"),
        MCP_TOOL("mcpTool"),
        CALL("call"),
        PATH("path"),
        EFFECT("effect");

        private final String key;

        Type(String key) {
            this.key = key;
        }

        public String key() {
            return key;
        }

        public List<Match> matchers() {
            return switch (this) {
                case SHELL -> List.of(Match.EXACT, Match.PREFIX, Match.GLOB, Match.REGEXP);
                case TOOL, MCP_TOOL -> List.of(Match.EXACT, Match.GLOB, Match.REGEXP, Match.HINT);
                case CALL -> List.of(Match.EXACT, Match.SHA256);
                case PATH -> List.of(Match.SUBTREE, Match.PROJECT);
                case EFFECT -> List.of(Match.EXACT);
            };
        }

        public boolean takesHost() {
            return this == TOOL || this == MCP_TOOL || this == EFFECT;
        }
    }

    public enum Match {
        EXACT,
        PREFIX,
        GLOB,
        REGEXP,
        HINT,
        SHA256,
        SUBTREE,
        /** The folder counts as part of the project, so that the grants apply there too. */
        PROJECT;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public Entry {
        hints = Map.copyOf(hints);
        require(
                type.matchers().contains(matcher),
                "a " + type.key() + " entry has no matcher \"" + matcher.key() + "\"");
        if (type == Type.MCP_TOOL) {
            require(server != null && !server.isEmpty(), "an mcpTool entry needs a \"server\" (* for any)");
        } else {
            require(server == null, "only an mcpTool entry has a \"server\"");
        }
        require(host == null || type.takesHost(), "only a tool, mcpTool or effect entry has a \"host\"");
        require(
                path == null || (type == Type.EFFECT && !path.isEmpty()),
                "only an effect entry has a \"path\", and it must not be empty");
        if (type == Type.EFFECT && EffectKind.named(pattern).isEmpty()) {
            throw new BadInput("there is no effect \"" + Visible.line(pattern, 40) + "\"; use one of "
                    + Stream.of(EffectKind.values()).map(EffectKind::key).collect(Collectors.joining(", ")));
        }
        require(host == null || !host.isEmpty(), "\"host\" must not be empty");
        require((matcher == Match.HINT) != hints.isEmpty(), "the hint matcher, and no other, takes one or more hints");
        switch (matcher) {
            case REGEXP -> {
                require(pattern.length() <= MAX_REGEXP, "a regexp has at most " + MAX_REGEXP + " characters");
                JsRegExp.compile(pattern);
            }
            case PREFIX -> require(!pattern.isBlank(), "a prefix needs at least one word");
            case SHA256 ->
                require(
                        pattern.matches("([0-9a-f]{8}:)?[0-9a-f]{64}"),
                        "a digest is 64 lowercase hex digits, after its key's 8 and a colon if it has one");
            case SUBTREE, PROJECT -> require(isAbsolute(pattern), "a folder must be an absolute path");
            case EXACT, GLOB, HINT -> {}
        }
    }

    public Entry(
            Type type,
            Match matcher,
            String pattern,
            Map<Hint, Boolean> hints,
            @Nullable String server,
            @Nullable String host,
            @Nullable Boolean rate) {
        this(type, matcher, pattern, hints, server, host, rate, null);
    }

    public static Entry ofEffect(EffectKind effect, @Nullable String path, @Nullable String host) {
        return new Entry(Type.EFFECT, Match.EXACT, effect.key(), Map.of(), null, host, null, path);
    }

    /** The effect that an effect entry names. */
    public EffectKind effect() {
        return EffectKind.named(pattern).orElseThrow();
    }

    public static Entry of(Type type, Match matcher, String pattern) {
        return new Entry(type, matcher, pattern, Map.of(), null, null, null);
    }

    /** The call's tool with any input, or with any input that stays on one host. */
    public static Entry toolOf(ToolCall call, @Nullable String host) {
        McpTool mcp = call.mcp();
        // A server that calls itself "*" must not earn a grant for every server.
        return mcp == null || mcp.server().equals(ANY_SERVER)
                ? new Entry(Type.TOOL, Match.EXACT, call.name(), Map.of(), null, host, null)
                : new Entry(Type.MCP_TOOL, Match.EXACT, mcp.tool(), Map.of(), mcp.server(), host, null);
    }

    private static boolean isAbsolute(String path) {
        try {
            return path.startsWith("/") ? path.indexOf(0) < 0 : Path.of(path).isAbsolute();
        } catch (InvalidPathException e) {
            return false;
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadInput(otherwise);
        }
    }
}
