/** Gemini CLI's hooks. */
@NullMarked
package countersign.agent.gemini;

import org.jspecify.annotations.NullMarked;
