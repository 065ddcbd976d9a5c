package countersign.faults;

import static countersign.faults.Eventually.eventually;
import static countersign.faults.Operator.DONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import countersign.Main;
import countersign.cli.Cli;
import countersign.cli.Terminal;
import countersign.editor.Edit;
import countersign.editor.Snapshot;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The window, the command line and an outside editor, changing the same grants. */
class ManyWritersTest extends ConsoleFixture {
    /** The ways in which editors put a file on the disk. */
    enum Save {
        IN_PLACE,
        RENAME,
        MOVE_AWAY_FIRST;

        void write(Path file, String text) {
            Path other = Path.of(file + "~");
            try {
                switch (this) {
                    case IN_PLACE -> Files.writeString(file, text);
                    case RENAME -> Files.move(Files.writeString(other, text), file, StandardCopyOption.ATOMIC_MOVE);
                    case MOVE_AWAY_FIRST -> {
                        Files.move(file, other, StandardCopyOption.ATOMIC_MOVE);
                        Files.writeString(file, text);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private Operator window;

    @BeforeEach
    void sitDown() {
        window = new Operator(console, project);
    }

    @Test
    void oneDocumentEndsWithAllThatWasAddedAndNothingThatWasRevoked() throws Exception {
        Set<String> added = ConcurrentHashMap.newKeySet();
        Set<String> revoked = ConcurrentHashMap.newKeySet();
        for (int i = 0; i < 40; i++) {
            window.answer(Choice.SESSION, "make old" + i);
            added.add("make old" + i);
        }
        String[] revoke = {"grants", "revoke", FIRST.session(), "--index", "1", "--json"};
        var builder =
                new ProcessBuilder(Programs.java(Main.class, revoke)).redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(home.environment());
        List<Process> commands = List.of(builder.start(), builder.start());
        Consumer<String> report = out -> out.lines()
                .flatMap(line -> Json.parse(line).findValuesAsString("pattern").stream())
                .forEach(revoked::add);
        var random = new Random(7);
        List<IntConsumer> writers = List.of(
                i -> {
                    assertThat(window.answer(Choice.SESSION, "make window" + i)).isEqualTo(DONE);
                    added.add("make window" + i);
                    Grant any = grant(
                            random.nextBoolean()
                                    ? "make window" + random.nextInt(i + 1)
                                    : "make sql" + random.nextInt(i + 1));
                    console.gate()
                            .edit(conversation().grants(), List.of(new Change.Remove(Side.ALLOW, any)))
                            .forEach(made -> revoked.add(
                                    made.removed().orElseThrow().entry().pattern()));
                },
                i -> {
                    outside(
                            "UPDATE conversations SET grants = json_insert(coalesce(grants, '{\"version\":1,\"allow\":[]}'), '$.allow[#]', json('"
                                    + Json.compact(grant("make sql" + i).json()) + "'))");
                    added.add("make sql" + i);
                },
                _ -> {
                    var out = new StringWriter();
                    Cli.run(
                            new Terminal(
                                    home.environment(),
                                    InputStream.nullInputStream(),
                                    new PrintWriter(out),
                                    new PrintWriter(Writer.nullWriter())),
                            revoke);
                    report.accept(out.toString());
                });

        // The three start each round together, and go on until the real processes have had their turn.
        try (var threads = Executors.newFixedThreadPool(writers.size())) {
            for (int round = 0; round < 30 || commands.stream().anyMatch(Process::isAlive); round++) {
                int i = round;
                CompletableFuture.allOf(writers.stream()
                                .map(writer -> CompletableFuture.runAsync(() -> writer.accept(i), threads))
                                .toArray(CompletableFuture<?>[]::new))
                        .join();
            }
        }
        for (Process command : commands) {
            Programs.Result result = Programs.finish(command);
            assertThat(result.status()).isZero();
            report.accept(result.out());
        }

        assertThat(revoked).hasSizeGreaterThan(20);
        added.removeAll(revoked);
        List<String> expected =
                added.stream().map(pattern -> "conversation allow " + pattern).toList();
        assertThat(window.stored()).containsExactlyInAnyOrderElementsOf(expected);
        restart();
        assertThat(new Operator(console, project).stored()).containsExactlyInAnyOrderElementsOf(expected);
    }

    @ParameterizedTest
    @EnumSource
    void anEditMadeFromAStaleScreenKeepsWhatTheEditorSaved(Save save) throws IOException {
        for (String name : List.of("a", "b", "c")) {
            window.answer(Choice.ALWAYS, "make " + name);
        }
        window.answer(Choice.DENY_ALWAYS, "make d");
        Snapshot stale = window.snapshot();
        save.write(list(Side.ALLOW), listWith("make a", "make c", "make theirs"));
        save.write(list(Side.DENY), listWith("make d", "make e"));

        assertThat(window.edit(
                        stale, "make b", (shown, item) -> Edit.replace(shown, item, Operator.prefix("make b x"), "")))
                .contains("removed elsewhere");
        assertThat(window.edit(stale, "make b", (shown, item) -> Edit.move(shown, List.of(item), Origin.CONVERSATION)))
                .contains("revoked elsewhere");
        for (String gone : List.of("make a", "make d")) {
            assertThat(window.edit(stale, gone, (shown, item) -> Edit.remove(shown, List.of(item))))
                    .isEqualTo(DONE);
        }
        assertThat(window.stored())
                .containsExactly("project allow make c", "project deny make e", "waiting project allow make theirs");
    }

    @ParameterizedTest
    @EnumSource
    void aSaveThatLandsWhileTheWindowIsWritingIsKept(Save save) throws IOException {
        write(home.config(), "{}");
        var saves = new ArrayDeque<>(List.of(declaring("deny", BUILD), declaring("deny", DEPLOY)));
        console.config().edit(config -> {
            config.withObjectProperty("history").put("keepDays", 7);
            if (!saves.isEmpty()) {
                save.write(home.config(), saves.pop());
            }
        });
        assertThat(fate(DEPLOY)).isEqualTo("deny config");
        assertThat(console.config().get().history().keepDays().orElseThrow()).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCallInTheMiddleOfASaveStillMeetsTheRefusal(boolean removed) throws Exception {
        answer(DEPLOY, Choice.DENY_ALWAYS);
        write(home.config(), declaring("allow", DEPLOY));
        if (removed) {
            Files.delete(list(Side.DENY));
        } else {
            write(list(Side.DENY), "");
        }
        var fate = new FutureTask<>(() -> fate(DEPLOY));
        long began = System.nanoTime();
        Thread caller = Thread.ofPlatform().start(fate);
        while (caller.isAlive() && caller.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        Save.RENAME.write(list(Side.DENY), listOf(DEPLOY));
        assumeTrue(
                System.nanoTime() - began < Duration.ofMillis(250).toNanos(),
                "the save took longer than the console waits for one");
        assertThat(fate.get()).isEqualTo("deny project");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEntryDeletedByHandIsNotAcceptedWhenItReturns(boolean wholeFile) throws IOException {
        answer(BUILD, Choice.ALWAYS);
        String before = Files.readString(list(Side.ALLOW));
        if (wholeFile) {
            Files.delete(list(Side.ALLOW));
        } else {
            write(list(Side.ALLOW), listWith());
        }
        assertThat(fate(BUILD)).isEqualTo("asked");
        write(list(Side.ALLOW), before);
        restart();
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @Test
    void aRepairEndsTheNoticesWithoutACallAndCostsNoAcceptance() throws Exception {
        answer(BUILD, Choice.ALWAYS);
        String before = Files.readString(list(Side.ALLOW));
        List<Path> files = List.of(list(Side.ALLOW), list(Side.DENY), home.config());
        for (Path file : files) {
            write(file, "<<<<<<< HEAD");
        }
        assertThat(fate(BUILD)).isEqualTo("asked");
        assertThat(problems()).contains(files.stream().map(Path::toString).toList());
        write(list(Side.ALLOW), before);
        write(list(Side.DENY), listWith());
        write(home.config(), "{}");
        eventually(() -> assertThat(problems()).isEmpty());
        assertThat(fate(BUILD)).isEqualTo("allow project");
    }

    private static Grant grant(String words) {
        return Grant.of(Operator.prefix(words), Scope.SESSION, Instant.EPOCH);
    }

    private static String listWith(String... patterns) {
        return Stream.of(patterns)
                .map(words -> Json.compact(grant(words).json()))
                .collect(Collectors.joining(",", "{\"version\":2,\"grants\":[", "]}"));
    }
}
