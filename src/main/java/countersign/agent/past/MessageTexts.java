package countersign.agent.past;

import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The text of a message or a result, which the models' APIs give as a string or as a list of blocks. */
public final class MessageTexts {
    private MessageTexts() {}

    public static Stream<String> of(JsonNode content) {
        return (content.isArray() ? content.valueStream().map(block -> block.path("text")) : Stream.of(content))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue);
    }
}
