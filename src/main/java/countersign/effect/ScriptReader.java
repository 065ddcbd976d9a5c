package countersign.effect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.effect.program.Usage;
import countersign.shell.Command;
import countersign.shell.Compound;
import countersign.shell.Highlight;
import countersign.shell.Node;
import countersign.shell.Part;
import countersign.shell.Script;
import countersign.shell.Span;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Follows a script through its lists, loops and substitutions, with what the shell holds at each point. */
final class ScriptReader {

    /** Past this many steps, a loop is read once for all its values. */
    private static final int MAX_UNROLLED = 2_000;

    /** How things stand after a command that succeeded and after one that failed. Null where it does not return. */
    record Flow(@Nullable ShellState ok, @Nullable ShellState failed, Output output) {

        static Flow to(@Nullable ShellState state) {
            return new Flow(state, state, Output.UNSEEN);
        }

        @Nullable
        ShellState any() {
            return ShellState.either(ok, failed);
        }
    }

    private final Reading reading;
    private final Script script;

    /** Null for the call's own text, whose spans are the card's. */
    private final @Nullable Span outer;

    private final List<Step> steps = new ArrayList<>();
    private final List<Span> text = new ArrayList<>();

    /** How things stood wherever a loop was left or begun again early. */
    private @Nullable ShellState interrupted;

    private ScriptReader(Reading reading, Script script, @Nullable Span outer) {
        this.reading = reading;
        this.script = script;
        this.outer = outer;
    }

    static List<Step> read(Reading reading, Script script, Context context) {
        reading.opaque |= script.flaw() != null;
        reading.pastLimit |= script.flaw() == Script.Flaw.TOO_LARGE;
        ShellState start = new ShellState(Map.of(), context.folders());
        for (String name : List.of("HOME", "TMPDIR")) {
            Path folder = reading.places.folderIn(name);
            start = folder == null ? start : start.with(name, Word.literal(folder.toString()));
        }
        var reader = new ScriptReader(reading, script, context.depth() == 0 ? null : context.span());
        var _ = reader.list(script.parts(), start, context);
        if (script.flaw() != null) {
            reader.steps.forEach(step -> step.block(Effects.describe(script.flaw())));
        }
        reader.text.addAll(script.spans(Highlight.Kind.COMMENT));
        reading.sources.add(new Effects.Source(script, script.flaw() == null ? reader.text : List.of()));
        return reader.steps;
    }

    private Flow list(List<Part> parts, ShellState start, Context context) {
        Flow flow = Flow.to(start);
        ShellState listStart = start;
        String before = ";";
        for (int from = 0, to = 0; to < parts.size() && !reading.pastLimit; to++) {
            if (parts.get(to).pipes()) {
                continue;
            }
            boolean and = before.equals("&&");
            boolean or = before.equals("||");
            ShellState entry = and ? flow.ok : or ? flow.failed : flow.any();
            listStart = and || or || entry == null ? listStart : entry;
            // A command that is never reached still has to be seen.
            Flow next = pipeline(parts.subList(from, to + 1), requireNonNullElse(entry, listStart), context);
            next = entry == null ? Flow.to(null) : next;
            before = parts.get(to).operator();
            Output output = from == 0 ? next.output : flow.output.and(next.output);
            flow = before.equals("&")
                    ? new Flow(listStart, listStart, output)
                    : new Flow(
                            or ? ShellState.either(flow.ok, next.ok) : next.ok,
                            and ? ShellState.either(flow.failed, next.failed) : next.failed,
                            output);
            from = to + 1;
        }
        return flow;
    }

    private Flow pipeline(List<Part> parts, ShellState state, Context context) {
        Flow flow = Flow.to(state);
        for (int i = 0; i < parts.size(); i++) {
            Node node = parts.get(i).node();
            Output fed = i == 0
                    ? context.input()
                    : parts.get(i - 1).operator().equals("|") ? flow.output : flow.output.changed();
            flow = node(
                    node,
                    state,
                    new Context(
                            requireNonNullElse(outer, node.span()),
                            state.folders(),
                            fed,
                            context.consumed() || i < parts.size() - 1,
                            context.depth()));
        }
        // Whether the last command of a pipeline changes the shell depends on the shell.
        ShellState after = state.or(flow.any());
        return parts.size() > 1 || parts.getFirst().prefixed() ? new Flow(after, after, flow.output) : flow;
    }

    private Flow node(Node node, ShellState state, Context outside) {
        var shell = new Step(Step.Kind.SHELL, outside.span(), List.of(), state.folders());
        var expander = new Expander(reading, state, shell, (parts, now) -> substitution(parts, now, outside));
        var redirections = new Redirections(reading, shell, expander, node.redirections(), outside);
        Context context = redirections.context();
        Flow flow = switch (node) {
            case Command command -> command(command, expander, context, redirections);
            case Compound compound -> compound(compound, expander, shell, context);
        };
        Output output = redirections.deliver(flow.output);
        if (!shell.effects.isEmpty() || shell.obstacle != null) {
            steps.add(shell);
        }
        // A redirection that fails keeps the command from running.
        return new Flow(flow.ok, node.redirections().isEmpty() ? flow.failed : state.or(flow.failed), output);
    }

    private Output substitution(List<Part> parts, ShellState state, Context context) {
        int first = steps.size();
        Output output = list(
                        parts,
                        state,
                        new Context(context.span(), state.folders(), context.input(), true, context.depth()))
                .output;
        reading.substitutesDownload |= output.downloaded();
        // "$(cat <<'EOF' ...)" is only a way to write a text.
        if (output.onlyText() != null && steps.size() == first + 1) {
            steps.getLast()
                    .effects
                    .remove(Effect.of(EffectKind.READ, steps.getLast().name()));
        }
        return output;
    }

    private Flow command(Command command, Expander expander, Context context, Redirections redirections) {
        List<Word> written = command.words();
        if (!reading.afford(written, context.depth())) {
            return Flow.to(expander.state);
        }
        var builtins = new Builtins(reading, expander, context);
        Flow flow = builtins.read(command);
        Step step = builtins.step();
        steps.add(step);
        if (builtins.interrupts()) {
            interrupted = expander.state.or(interrupted);
        }
        step.source = command.redirections().isEmpty() ? "" : command.span().of(script.text());
        List<Step> all = step.withInner();
        for (Step each : all) {
            if (each.written.isEmpty() || each.written.equals(written)) {
                each.text.values().forEach(word -> markText(word, written));
            }
        }
        boolean inert = all.stream()
                .noneMatch(each -> each.has(EffectKind.RUN) || each.has(EffectKind.CODE) || !each.guesses.isEmpty());
        if (inert && all.size() == 1 && !context.consumed()) {
            text.addAll(redirections.documents());
        }
        if (!inert && context.input() != null) {
            context.input().texts().forEach(word -> reading.unread(word, context.folders()));
        }
        return flow;
    }

    /** A word that a wrapper read out of a string has its span in that string. */
    private void markText(Word word, List<Word> written) {
        if (word.span().end() <= script.text().length()
                && !written.isEmpty()
                && word.span().start() >= written.getFirst().span().end()
                && word.span().of(script.text()).equals(word.source())) {
            text.add(word.span());
        }
    }

    private Flow compound(Compound compound, Expander expander, Step shell, Context context) {
        List<List<Part>> bodies = compound.bodies();
        ShellState state = expander.state;
        return switch (compound.kind()) {
            case GROUP -> list(bodies.getFirst(), state, context);
            case SUBSHELL -> new Flow(state, state, list(bodies.getFirst(), state, context).output);
            case IF -> branches(bodies, state, context);
            case WHILE -> repeat(bodies, state, context, UnaryOperator.identity());
            case FOR -> loop(compound, expander, shell, context);
            case CASE -> {
                compound.words().forEach(expander::single);
                Flow flow = Flow.to(expander.state);
                for (List<Part> body : bodies) {
                    flow = optional(List.of(body), flow, context);
                }
                yield flow;
            }
            case FUNCTION -> {
                shell.block("it defines a function");
                // It may be called anywhere, and from then on any command may be a call of it.
                var _ = list(bodies.getFirst(), new ShellState(Map.of(), Set.of()), context.fed(Output.UNSEEN));
                yield Flow.to(ShellState.UNKNOWN);
            }
        };
    }

    private Flow branches(List<List<Part>> bodies, ShellState state, Context context) {
        ShellState untaken = state;
        ShellState after = null;
        Output output = Output.UNSEEN;
        for (int i = 0; i < bodies.size(); i++) {
            Flow flow = list(bodies.get(i), untaken, context);
            output = output.and(flow.output);
            if (i % 2 == 0 && i < bodies.size() - 1) {
                untaken = requireNonNullElse(flow.any(), untaken);
            } else {
                after = ShellState.either(after, flow.any());
            }
        }
        after = bodies.size() % 2 == 0 ? untaken.or(after) : after;
        return new Flow(after, after, output);
    }

    private Flow loop(Compound loop, Expander expander, Step shell, Context context) {
        Word name = loop.words().getFirst();
        Variables.assign(name, false, shell, reading);
        List<Word> values = expander.words(loop.words().subList(1, loop.words().size()));
        boolean pieces = values.stream().anyMatch(Usage::isPieces);
        Flow flow = Flow.to(expander.state);
        for (Word value : values.isEmpty() ? List.of(Word.literal("")) : values) {
            if (Usage.isPieces(value)) {
                continue;
            }
            new PathReader(reading, shell).listed(value, pieces);
            boolean known = reading.steps < MAX_UNROLLED;
            Word each = known ? asMatched(value) : null;
            Flow next =
                    repeat(loop.bodies(), requireNonNull(flow.any()), context, state -> state.with(name.value(), each));
            flow = new Flow(next.ok, next.failed, flow.output.and(next.output));
            if (!known) {
                break;
            }
        }
        return flow;
    }

    private static Word asMatched(Word value) {
        return value.hasWildcard() ? value.marked(Word.BARE, Word.MATCHED) : value.marked(Word.BARE, Word.QUOTED);
    }

    /** Reads the bodies until another round could change nothing. */
    private Flow repeat(List<List<Part>> bodies, ShellState start, Context context, UnaryOperator<ShellState> begin) {
        ShellState state = start;
        while (true) {
            Flow round = optional(bodies, Flow.to(begin.apply(state)), context);
            ShellState next = state.or(round.any()).or(interrupted);
            if (next.equals(state) || reading.pastLimit) {
                return new Flow(next, next, round.output);
            }
            state = next;
        }
    }

    /** The bodies one after another, where the way out may come before any of them. */
    private Flow optional(List<List<Part>> bodies, Flow before, Context context) {
        ShellState entry = requireNonNull(before.any());
        ShellState after = entry;
        Output output = before.output;
        for (List<Part> body : bodies) {
            Flow flow = list(body, entry, context);
            entry = requireNonNullElse(flow.any(), entry);
            after = after.or(entry);
            output = output.and(flow.output);
        }
        return new Flow(after, after, output);
    }
}
