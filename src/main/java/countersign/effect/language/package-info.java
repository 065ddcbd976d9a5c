/** The small languages that programs take as arguments. */
@NullMarked
package countersign.effect.language;

import org.jspecify.annotations.NullMarked;
