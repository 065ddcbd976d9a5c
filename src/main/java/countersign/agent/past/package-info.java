/** Importing past conversations from the transcripts that an agent keeps. */
@NullMarked
package countersign.agent.past;

import org.jspecify.annotations.NullMarked;
