/** Deciding a call against rules, and proposing the entries that would cover it. */
@NullMarked
package countersign.policy;

import org.jspecify.annotations.NullMarked;
