package countersign.effect;

import countersign.effect.place.Place;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.shell.Redirection;
import countersign.shell.Span;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The redirections of one command: the files that they touch, and where its input and output then go. */
final class Redirections {

    private final Reading reading;
    private final PathReader paths;
    private final Context outside;
    private final List<Span> documents = new ArrayList<>();
    private final List<Place> targets = new ArrayList<>();
    private @Nullable Output input;
    private boolean diverted;
    private boolean mixed;

    Redirections(Reading reading, Step shell, Expander expander, List<Redirection> redirections, Context outside) {
        this.reading = reading;
        this.paths = new PathReader(reading, shell);
        this.outside = outside;
        this.input = outside.input();
        for (Redirection redirection : redirections) {
            if (redirection.descriptor().startsWith("{")) {
                shell.block("it keeps a stream in a variable");
            }
            // /dev/stdout would then name that file, and could be opened to write.
            if ((redirection.operator().matches("<&?") && !redirection.givesInput())
                    || (redirection.operator().equals(">&")
                            && redirection.target().value().matches("0++-?"))) {
                shell.block("it puts a file that it reads in the place of an output");
            }
            read(redirection, expander);
        }
    }

    Context context() {
        return new Context(outside.span(), outside.folders(), input, outside.consumed() && !diverted, outside.depth());
    }

    /** The here-documents and here-strings. */
    List<Span> documents() {
        return documents;
    }

    /** Sends the command's output to its files, and returns what is left for the next command. */
    Output deliver(Output output) {
        paths.fill(targets, output, outside.span());
        return diverted ? Output.UNSEEN : mixed ? output.changed() : output;
    }

    private void read(Redirection redirection, Expander expander) {
        Output given = Output.UNSEEN;
        if (redirection.input() != null) {
            Word document = expander.single(redirection.input());
            documents.add(document.span());
            reading.documents.add(document);
            given = Output.text(document);
            if (!redirection.givesInput()) {
                reading.unread(document, outside.folders());
            }
        } else if (redirection.joinsStreams()) {
            // An error's text may then be taken for a name.
            mixed |= redirection.operator().equals(">&");
        } else {
            for (Word target : expander.words(List.of(redirection.target()))) {
                if (Usage.isPieces(target)) {
                    continue;
                }
                List<Place> places = paths.read(
                        redirection.operator().equals("<>")
                                ? Role.REWRITE
                                : redirection.writes() ? Role.WRITE : Role.READ,
                        target);
                targets.addAll(redirection.takesOutput() ? places : List.of());
                given = paths.contentOf(places)
                        .orElse(reading.mayBeDownloaded(target) ? Output.UNSEEN.fromDownload() : Output.UNSEEN);
                diverted |= redirection.takesOutput()
                        && (!places.isEmpty() || target.value().equals("/dev/null"));
            }
        }
        input = redirection.givesInput() ? given : input;
    }
}
