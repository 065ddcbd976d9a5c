package countersign.agent;

import tools.jackson.databind.JsonNode;

/** One of Countersign's handlers, and its position among the groups of its event and within its group. */
public record InstalledHook(String event, int group, int index, JsonNode matcher, JsonNode handler) {}
