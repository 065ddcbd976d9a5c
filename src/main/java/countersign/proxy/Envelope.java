package countersign.proxy;

import countersign.server.SocketServer;
import countersign.text.Json;
import java.io.InputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Finds whom to answer in a line that is too long, too deep or too broken to parse, without keeping the line. */
final class Envelope {
    private static final int MAX_DEPTH = 100_000;
    private static final JsonMapper SKIMMER = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(SocketServer.MAX_BODY)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build());

    private Envelope() {}

    /** The message's {@code id} and {@code method}, as far as they come before the first fault. */
    static ObjectNode skim(InputStream line) {
        ObjectNode envelope = Json.object();
        try (JsonParser parser = SKIMMER.createParser(line)) {
            parser.nextToken();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                JsonToken value = parser.nextToken();
                boolean wanted = key.equals("id") || key.equals("method");
                if (wanted && value == JsonToken.VALUE_STRING) {
                    envelope.put(key, parser.getString());
                } else if (wanted && value == JsonToken.VALUE_NUMBER_INT) {
                    envelope.put(key, parser.getBigIntegerValue());
                }
                parser.skipChildren();
            }
        } catch (JacksonException fault) {
            // What was found so far is all there is.
        }
        return envelope;
    }
}
