/** Reading a call into what it does, whichever tool or agent it comes from. */
@NullMarked
package countersign.effect;

import org.jspecify.annotations.NullMarked;
