package countersign.proxy;

import countersign.server.SocketServer;
import countersign.text.Json;
import java.io.InputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Finds whom to answer in a line that is too long, too deep or too broken to parse, without keeping the line. */
final class Envelope {
    private static final int MAX_DEPTH = 100_000;
    private static final int MAX_BATCH = 10_000;
    private static final JsonMapper SKIMMER = new JsonMapper(JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxStringLength(SocketServer.MAX_BODY)
                    .build())
            .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
            .build());

    private Envelope() {}

    /**
     * The message, or the batch, with no more than each {@code id} and {@code method}, and a null for a {@code result} or
     * an {@code error}, as far as they come before the first fault. Missing unless the line starts as JSON-RPC does.
     */
    static JsonNode skim(InputStream line) {
        JsonNode found = MissingNode.getInstance();
        try (JsonParser parser = SKIMMER.createParser(line)) {
            JsonToken first = parser.nextToken();
            if (first == JsonToken.START_OBJECT) {
                ObjectNode message = Json.object();
                found = message;
                read(parser, message);
            } else if (first == JsonToken.START_ARRAY) {
                ArrayNode batch = Json.array();
                found = batch;
                while (batch.size() < MAX_BATCH && parser.nextToken() == JsonToken.START_OBJECT) {
                    read(parser, batch.addObject());
                }
            }
        } catch (JacksonException fault) {
            // What was found so far is all there is.
        }
        return found;
    }

    private static void read(JsonParser parser, ObjectNode envelope) {
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            JsonToken value = parser.nextToken();
            boolean wanted = key.equals("id") || key.equals("method");
            if (wanted && value == JsonToken.VALUE_STRING) {
                envelope.put(key, parser.getString());
            } else if (wanted && value == JsonToken.VALUE_NUMBER_INT) {
                envelope.put(key, parser.getBigIntegerValue());
            } else if (key.equals("result") || key.equals("error")) {
                envelope.putNull(key);
            }
            parser.skipChildren();
        }
    }
}
