package countersign.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import countersign.shell.Highlight.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @Test
    void highlightsCountChars() {
        String text = "A=🙂 grep -n \"é $(id -u)\" $F 2>log | wc # x";
        assertThat(Script.read(text).highlights())
                .extracting(Highlight::kind, highlight -> highlight.span().of(text))
                .containsExactly(
                        tuple(Kind.VARIABLE, "A=🙂"),
                        tuple(Kind.PROGRAM, "grep"),
                        tuple(Kind.OPTION, "-n"),
                        tuple(Kind.STRING, "\"é $(id -u)\""),
                        tuple(Kind.SUBSTITUTION, "$(id -u)"),
                        tuple(Kind.PROGRAM, "id"),
                        tuple(Kind.OPTION, "-u"),
                        tuple(Kind.VARIABLE, "$F"),
                        tuple(Kind.REDIRECTION, "2>"),
                        tuple(Kind.OPERATOR, "|"),
                        tuple(Kind.PROGRAM, "wc"),
                        tuple(Kind.COMMENT, "# x"));
    }

    @Test
    void aCompoundCommandIsOnePart() {
        String text = "a && for x in y; do b | c; done > f | d\n(e; f) &";
        Script script = Script.read(text);
        assertThat(script.flaw()).isNull();
        assertThat(script.parts())
                .extracting(part -> part.span().of(text), Part::operator)
                .containsExactly(
                        tuple("a", "&&"),
                        tuple("for x in y; do b | c; done > f", "|"),
                        tuple("d", "\n"),
                        tuple("(e; f)", "&"));
        var loop = (Compound) script.parts().get(1).node();
        assertThat(loop.words()).extracting(Word::value).containsExactly("x", "y");
        assertThat(loop.bodies().getFirst())
                .extracting(part -> part.span().of(text))
                .containsExactly("b", "c");
        assertThat(loop.redirections()).extracting(each -> each.span().of(text)).containsExactly("> f");
    }

    @Test
    void findsSubstitutionsInAHereDocumentUnlessItIsQuoted() {
        String text = "cat <<A <<'B'; ls\n`x \\`y\\``\nA\n$(z)\nB";
        Script script = Script.read(text);
        assertThat(script.flaw()).isNull();
        assertThat(script.substitutions()).extracting(span -> span.of(text)).containsExactly("`x \\`y\\``", "\\`y\\`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "f() { a; }",
                "function f() ( a )",
                "function f { a; } >x",
                "if a; then b; elif c; then d; else e; fi",
                "for x\ndo a; done",
                "for ((;;)) do a; done",
                "case $x in a|b) c;& *) ;; esac",
                "case x\nin\n(a) b\nesac",
                "case x in esac",
                "while a\ndo\n  b &\ndone <f",
                "! { a; }",
                "{ a; } 2>&1 | (b)",
                "a | while b; do c; done && d",
                "select x in a; do b; done",
                "if (a) then b; fi",
                "{ { a; } }",
                "x=$(a\n)",
                "echo $()",
                "[ a ] && [[ (a) ]]"
            })
    void readsValidBash(String text) {
        assertThat(Script.read(text).flaw()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a 'b",
                "a \"b",
                "a $(b",
                "a `b",
                "a ${b",
                "a >",
                "a |",
                "; a",
                "(a",
                "a)",
                "if a; then b",
                "fi",
                "a; }",
                "a\0"
            })
    void flagsInvalidBash(String text) {
        assertThat(Script.read(text).flaw()).isEqualTo(Script.Flaw.SYNTAX);
    }

    @ParameterizedTest
    @ValueSource(strings = {"$(", "(", "${a", "\"$(", "a=(", "a;", "{ ", "$((", "<<E ", "case a in a) "})
    void stopsAtItsLimits(String piece) {
        assertThat(Script.read(piece.repeat(Script.MAX_TOKENS + 1)).flaw()).isEqualTo(Script.Flaw.TOO_LARGE);
    }
}
