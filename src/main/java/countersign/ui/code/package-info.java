/** A view of text from an agent: whole, numbered, and with nothing hidden. */
@NullMarked
package countersign.ui.code;

import org.jspecify.annotations.NullMarked;
