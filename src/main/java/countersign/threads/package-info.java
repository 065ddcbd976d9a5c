/** Background threads that outlast a failing chore or a stalled drive. */
@NullMarked
package countersign.threads;

import org.jspecify.annotations.NullMarked;
