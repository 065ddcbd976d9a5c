/** What no grant may touch: the console's own data and the settings that could switch an agent's hooks off. */
@NullMarked
package countersign.policy.guard;

import org.jspecify.annotations.NullMarked;
