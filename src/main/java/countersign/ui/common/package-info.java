/** Controls and threading that the screens share. */
@NullMarked
package countersign.ui.common;

import org.jspecify.annotations.NullMarked;
