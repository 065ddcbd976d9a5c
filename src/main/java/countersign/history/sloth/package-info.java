/** Gaunt Sloth's history stores and project lists, read and edited from outside. */
@NullMarked
package countersign.history.sloth;

import org.jspecify.annotations.NullMarked;
