/** Looking over the grants that apply somewhere, and working out what an edit of them would do. */
@NullMarked
package countersign.review;

import org.jspecify.annotations.NullMarked;
