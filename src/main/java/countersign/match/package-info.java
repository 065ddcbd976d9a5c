/** Deciding a call against rules, and proposing the entries that would cover it. */
@NullMarked
package countersign.match;

import org.jspecify.annotations.NullMarked;
