package countersign.agent;

import java.util.function.UnaryOperator;

/** An agent that loads every file of a folder, so that its {@link #settingsFile} is wholly Countersign's. */
public interface OwnFileAgent extends HookAgent {
    /** {@code command} gives the shell command for an event, which the text must hold as a JSON string. */
    String fileText(UnaryOperator<String> command);
}
