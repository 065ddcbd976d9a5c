/** What the console tells the person before they decide: proposals, flags on grants and previews of an edit. */
@NullMarked
package countersign.advice;

import org.jspecify.annotations.NullMarked;
