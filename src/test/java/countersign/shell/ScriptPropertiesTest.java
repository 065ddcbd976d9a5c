package countersign.shell;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.Effects;
import countersign.effect.Step;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ScriptPropertiesTest {
    @Provide
    Arbitrary<String> skeletons() {
        return Arbitraries.of(
                        "a",
                        "a",
                        "a ;",
                        "a ;",
                        "a &&",
                        "a |",
                        ";",
                        "&",
                        "\n",
                        "(",
                        ")",
                        "{",
                        "}",
                        "if a ; then",
                        "else",
                        "fi",
                        "while a ; do",
                        "for x in y ; do",
                        "done",
                        "case x in y )",
                        ";;",
                        "esac",
                        "f ( )",
                        "> f")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(pieces -> String.join(" ", pieces));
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

    @Property(seed = "1", tries = 400)
    void whatIsReadWholeIsValidBash(@ForAll("skeletons") String text) throws Exception {
        if (Script.read(text).flaw() == null && Files.isExecutable(Path.of("/bin/bash"))) {
            assertThat(new ProcessBuilder("/bin/bash", "-n", "-c", text).start().waitFor())
                    .as(text)
                    .isZero();
        }
    }

    @Property(seed = "2", tries = 3000)
    void everySpanLiesInTheText(@ForAll("texts") String text) {
        Script script = Script.read(text);
        Stream.of(
                        script.highlights().stream().map(Highlight::span),
                        script.parts().stream().map(Part::span),
                        Effects.of(
                                        new Subject(
                                                ToolCall.ofCommand(text),
                                                new Site(Path.of("/shop"), List.of(Path.of("/shop")))),
                                        Map.of())
                                .allSteps()
                                .stream()
                                .map(Step::span))
                .flatMap(spans -> spans)
                .forEach(span -> assertThat(List.of(0, span.start(), span.end(), text.length()))
                        .isSorted());
    }
}
