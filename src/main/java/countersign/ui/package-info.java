/** The window. It watches the gate, and is the only part that can answer a call. */
@NullMarked
package countersign.ui;

import org.jspecify.annotations.NullMarked;
