/** The card that shows one call, and its answers. */
@NullMarked
package countersign.ui.queue.card;

import org.jspecify.annotations.NullMarked;
