package countersign.agent.rules;

import countersign.project.Home;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one agent's own permission rules. It never writes, and never throws for a file's sake. */
public interface RuleReader {

    /** The rules in the files of that project, or the user's own for null. */
    List<OwnRule> read(Home home, @Nullable Path project);
}
