/** Reading the record of calls. */
@NullMarked
package countersign.history.calls;

import org.jspecify.annotations.NullMarked;
