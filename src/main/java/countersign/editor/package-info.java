/** Looking over the grants that apply somewhere, and working out what an edit of them would do. */
@NullMarked
package countersign.editor;

import org.jspecify.annotations.NullMarked;
