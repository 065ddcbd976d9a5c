package countersign.agent.past;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The transcripts that an agent keeps of its conversations, one JSON record on each line. */
public interface Transcripts {
    /** Each {@code .jsonl} file in or below these is one. They need not exist. */
    List<Path> folders();

    /** What is to be given each line of the file in turn. It throws {@link countersign.text.BadInput} for a damaged one. */
    Consumer<Lines> reader(Path file, Findings findings);
}
