/** Deciding a call against rules: their indexes, what they cover and what they refuse. */
@NullMarked
package countersign.policy;

import org.jspecify.annotations.NullMarked;
