/** Programs that run a hook which was installed for another agent. */
@NullMarked
package countersign.agent.guest;

import org.jspecify.annotations.NullMarked;
