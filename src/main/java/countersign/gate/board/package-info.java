/** What each live conversation is doing. */
@NullMarked
package countersign.gate.board;

import org.jspecify.annotations.NullMarked;
