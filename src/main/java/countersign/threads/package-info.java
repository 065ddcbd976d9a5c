/** Background threads that outlast a failing chore or a stalled drive, and the one that keeps the heap small. */
@NullMarked
package countersign.threads;

import org.jspecify.annotations.NullMarked;
