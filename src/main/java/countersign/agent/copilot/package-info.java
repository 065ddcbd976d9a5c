/** GitHub Copilot CLI. */
@NullMarked
package countersign.agent.copilot;

import org.jspecify.annotations.NullMarked;
