/** Codex's hooks. */
@NullMarked
package countersign.agent.codex;

import org.jspecify.annotations.NullMarked;
