/** The Agents screen: connecting agents, and what keeps their calls from arriving. */
@NullMarked
package countersign.ui.agents;

import org.jspecify.annotations.NullMarked;
