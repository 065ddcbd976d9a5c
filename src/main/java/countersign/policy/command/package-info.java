/** The spellings and the meaning under which a command is compared with a rule. */
@NullMarked
package countersign.policy.command;

import org.jspecify.annotations.NullMarked;
