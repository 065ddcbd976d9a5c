package countersign.history.calls;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that the record holds of one call. */
public record CallDetail(
        RecordedCall call, @Nullable String subagent, String reason, String cwd, JsonNode input, boolean whole) {}
