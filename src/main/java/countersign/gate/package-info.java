/** Decides calls, holds those that need a person, and records the answers. */
@NullMarked
package countersign.gate;

import org.jspecify.annotations.NullMarked;
