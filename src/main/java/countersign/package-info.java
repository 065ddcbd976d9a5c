/** The entry point. The packages below it hold the product. */
@NullMarked
package countersign;

import org.jspecify.annotations.NullMarked;
