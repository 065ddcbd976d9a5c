/** OpenCode, versions 1 and 2, through a plug-in. */
@NullMarked
package countersign.agent.opencode;

import org.jspecify.annotations.NullMarked;
