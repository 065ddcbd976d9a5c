/** The Conversations screen: what each conversation may do unasked. */
@NullMarked
package countersign.ui.conversations;

import org.jspecify.annotations.NullMarked;
