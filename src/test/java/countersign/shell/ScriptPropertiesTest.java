package countersign.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScriptPropertiesTest {
    private static final Span NOWHERE = new Span(0, 0);

    @Provide
    Arbitrary<List<Token>> chains() {
        return Arbitraries.of("w", "w ;", "w &", "w &&", "w ||", "w |", "w |&", "w \n", "\n", ";", "|")
                .list()
                .ofMaxSize(6)
                .map(pieces -> String.join(" ", pieces))
                .filter(text -> !text.contains("w w") && !text.isEmpty())
                .map(text -> Stream.of(text.split(" "))
                        .<Token>map(piece ->
                                piece.equals("w") ? new Token.Run(NOWHERE) : new Token.Operator(NOWHERE, piece))
                        .toList())
                .filter(Grammar::isChain);
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.of(
                        "a| |\n|\\|'|\"|`|$|$(|${|(|)|{|}|[|]|,|;|&|<|<<E|E|>|#|=|~|*|🙂|$'|case |in |esac|if |sh -c |eval |env -S|xargs -I|find -exec |echo "
                                .split("\\|"))
                .list()
                .ofMaxSize(16)
                .map(pieces -> String.join("", pieces));
    }

    @Property(seed = "1", tries = 500)
    void theShortCutForChainsAgreesWithTheParser(@ForAll("chains") List<Token> tokens) {
        Grammar parsed = Grammar.parse(tokens);
        assertThat(parsed.flaw()).isNull();
        for (int i = 0; i < tokens.size(); i++) {
            assertThat(
                            tokens.get(i) instanceof Token.Run
                                    ? parsed.data().get(i)
                                    : parsed.nested().get(i))
                    .isFalse();
        }
    }

    @Property(seed = "2", tries = 3000)
    void everySpanLiesInTheText(@ForAll("texts") String text) {
        Script script = Script.read(text);
        Stream.of(
                        script.highlights().stream().map(Highlight::span),
                        script.parts().stream().map(Part::span),
                        Reach.of(script).invocations().stream().map(Invocation::span))
                .flatMap(spans -> spans)
                .forEach(span -> assertThat(List.of(0, span.start(), span.end(), text.length()))
                        .isSorted());
    }
}
