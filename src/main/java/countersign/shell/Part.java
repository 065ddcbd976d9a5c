package countersign.shell;

import org.jspecify.annotations.Nullable;

/**
 * One member of the outermost list or pipeline.
 *
 * @param command null for a compound command
 * @param operator what follows it: {@code &&}, {@code |}, a line feed and so on; empty at the end
 */
public record Part(Span span, @Nullable Command command, String operator) {}
