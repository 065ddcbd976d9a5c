/** A tool call, its grant keys, and what it touches. */
@NullMarked
package countersign.call;

import org.jspecify.annotations.NullMarked;
