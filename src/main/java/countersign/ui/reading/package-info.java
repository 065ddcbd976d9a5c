/** Turns a call into what a person can judge at a glance: its text, and what to notice in it. Uses no controls. */
@NullMarked
package countersign.ui.reading;

import org.jspecify.annotations.NullMarked;
