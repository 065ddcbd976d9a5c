/** The Queue screen: the waiting calls, and the card that answers one. */
@NullMarked
package countersign.ui.queue;

import org.jspecify.annotations.NullMarked;
