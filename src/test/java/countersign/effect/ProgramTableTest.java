package countersign.effect;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.program.Programs;
import countersign.effect.program.Row;
import countersign.shell.Word;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every row parses, and every example in the table has the effects that stand beside it. A "?" says that it is asked all the same. */
class ProgramTableTest {

    @TempDir
    static Path home;

    private static Path project;

    /** For the examples that name the folder "links", in which a link leads to a credential. */
    private static Path linked;

    @BeforeAll
    static void makeProject() throws IOException {
        project = home.toRealPath().resolve("shop");
        for (String name : List.of(
                ".git/HEAD",
                ".env",
                "a.txt",
                "b.txt",
                "src/a.py",
                "web/a.ts",
                "docs/a.md",
                "conf/a.key",
                "scripts/seed")) {
            Files.createDirectories(project.resolve(name).getParent());
            Files.writeString(project.resolve(name), "a\n");
        }
        linked = Files.createDirectories(project.resolveSibling("linked/links")).getParent();
        Files.createDirectories(linked.resolve("web/links"));
        Files.createSymbolicLink(linked.resolve("links/a.py"), Files.createFile(linked.resolve(".env")));
    }

    static Stream<String> examples() {
        return Programs.FAMILIES.stream()
                .map(Programs::resource)
                .flatMap(String::lines)
                .filter(line -> line.startsWith("  > "))
                .map(line -> line.substring(4));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleHasItsEffects(String example) {
        int arrow = example.lastIndexOf(" => ");
        Effects effects = read(example.substring(0, arrow));
        Stream<String> kinds = effects.list().stream()
                .map(effect -> effect.kind().key())
                .distinct()
                .sorted();
        boolean blocked =
                effects.obstacle() != null || effects.allSteps().stream().anyMatch(step -> step.obstacle() != null);
        assertThat(kinds.collect(Collectors.joining(" ")) + (blocked ? " ?" : ""))
                .isEqualTo(example.substring(arrow + 4));
    }

    /** A condition that names an option which its row lacks fails only when it is reached. */
    @Test
    void everyRowCanBeReadWithEachOfItsOptions() {
        List<Row> rows = new ArrayList<>(Programs.standard().names().stream()
                .filter(name -> !name.startsWith("@"))
                .map(Programs.standard()::named)
                .toList());
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            rows.addAll(row.children());
            String command = String.join(" ", row.path());
            for (String options : Stream.concat(
                            Stream.of(""),
                            row.options().stream()
                                    .map(option -> Word.literal(option.name()).key()))
                    .toList()) {
                for (String operands : List.of("", " a.txt", " a.txt b.txt c")) {
                    assertThat(read(command + " " + options + operands).list())
                            .as(command + " " + options)
                            .isNotEmpty();
                }
            }
        }
        assertThat(rows).hasSizeGreaterThan(1000);
    }

    private static Effects read(String command) {
        Path root = command.contains("links") ? linked : project;
        return Effects.of(
                new Subject(ToolCall.ofCommand(command), new Site(root, List.of(root))),
                Map.of("HOME", project.getParent().toString()));
    }
}
