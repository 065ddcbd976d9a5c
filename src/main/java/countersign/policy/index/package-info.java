/** Rules filed so that a decision looks at few of them. */
@NullMarked
package countersign.policy.index;

import org.jspecify.annotations.NullMarked;
