/** Text and JSON plumbing shared by every other package. */
@NullMarked
package countersign.text;

import org.jspecify.annotations.NullMarked;
