/** The commands that connect, check and import an agent, and its hook. */
@NullMarked
package countersign.cli.agents;

import org.jspecify.annotations.NullMarked;
