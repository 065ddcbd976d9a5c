/** What {@code config.json} says. */
@NullMarked
package countersign.project.config;

import org.jspecify.annotations.NullMarked;
