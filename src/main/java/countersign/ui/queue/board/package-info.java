/** The board of live conversations, which stands in the Queue where no card does. */
@NullMarked
package countersign.ui.queue.board;

import org.jspecify.annotations.NullMarked;
