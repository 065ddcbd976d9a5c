package countersign.faults;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Console;
import countersign.history.db.Visit;
import countersign.project.Home;
import countersign.project.lists.ProjectLists;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Kills a console at random moments. {@code -Dkills} and {@code -Dkills.seed} change its length and its moments. */
@EnabledOnOs(OS.LINUX)
class KillIT {
    private static final int MOST_EXTRA_KILLS = 200;
    private static final int KILLS_PER_HOME = 20;

    /** An order, with the entries that it takes away and adds. */
    private record Order(Set<String> takes, Set<String> adds, List<String> words) {
        Order(Set<String> takes, Set<String> adds, String... words) {
            this(takes, adds, List.of(words));
        }

        Set<String> after(Set<String> before) {
            return changed(before, takes, adds);
        }

        /** A move that is cut short leaves an allow in the project, and a refusal in both places. */
        Set<String> halfway(Set<String> before) {
            if (!words.getFirst().equals("move")) {
                return before;
            }
            return takes.iterator().next().contains(" deny ")
                    ? changed(before, Set.of(), adds)
                    : takes.iterator().next().startsWith("project") ? before : after(before);
        }

        private static Set<String> changed(Set<String> before, Set<String> takes, Set<String> adds) {
            Set<String> after = new TreeSet<>(before);
            after.removeAll(takes);
            after.addAll(adds);
            return after;
        }
    }

    private final long seed = Long.getLong("kills.seed", 1);
    private final Map<String, Integer> tally = new TreeMap<>();
    private final Map<String, Long> lastTook = new HashMap<>();
    private int commands;

    @TempDir
    Path root;

    @Test
    void everyAcknowledgedChangeSurvivesAndNothingElseAppears() throws Exception {
        Set<String> stored = Set.of();
        int kills = Integer.getInteger("kills", 200);
        // Where a kill lands is up to the scheduler, so they go on until one has interrupted a change.
        for (int kill = 0; kill < kills || (!hasInterrupted() && kill < kills + MOST_EXTRA_KILLS); kill++) {
            Path user = Files.createDirectories(root.resolve("user" + kill / KILLS_PER_HOME))
                    .toRealPath();
            Path project = Files.createDirectories(user.resolve("project/.git")).getParent();
            Home home = Programs.homeIn(user);
            home.create();
            Files.writeString(home.config(), "{\"history\":{\"keepDays\":30}}");
            var random = new SplittableRandom(seed * 1_000_003 + kill);
            List<Set<String>> possible;
            try (var child = new OperatorProcess(home, project, List.of())) {
                possible = workAndKill(child, kill % KILLS_PER_HOME == 0 ? Set.of() : stored, random);
            }
            stored = inspect(home, project, root.resolve("copy" + kill));
            assertThat(stored).as("after kill %d of seed %d", kill, seed).isIn(possible);
            if (possible.size() > 1) {
                int reached = possible.indexOf(stored);
                tally.merge(
                        "in flight, "
                                + List.of("not made", "half moved", "made").get(reached),
                        1,
                        Integer::sum);
            }
        }
        System.out.println("Kills: " + tally);
        assertThat(hasInterrupted()).as("a kill interrupted a change").isTrue();
    }

    private boolean hasInterrupted() {
        return tally.keySet().stream().anyMatch(when -> when.startsWith("in flight"));
    }

    /** Returns what may be stored now. */
    private List<Set<String>> workAndKill(OperatorProcess child, Set<String> start, SplittableRandom random)
            throws IOException {
        assertThat(child.ask("open")).isEqualTo(Operator.DONE);
        Set<String> stored = start;
        for (int left = random.nextInt(12); left > 0; left--) {
            Order order = choose(stored, random);
            long began = System.nanoTime();
            assertThat(child.ask(order.words().toArray(String[]::new))).isEqualTo(Operator.DONE);
            lastTook.put(order.words().getFirst(), System.nanoTime() - began);
            stored = order.after(stored);
        }
        Order last = choose(stored, random);
        child.send(last.words().toArray(String[]::new));
        // Anywhere from before the order is read until after it is acknowledged.
        LockSupport.parkNanos((long)
                (random.nextDouble(1.3) * lastTook.getOrDefault(last.words().getFirst(), 20_000_000L)));
        child.kill();
        String reply = child.reply();
        tally.merge("during " + last.words().getFirst().toLowerCase(Locale.ROOT), 1, Integer::sum);
        if (reply == null) {
            return List.of(stored, last.halfway(stored), last.after(stored));
        }
        assertThat(reply).isEqualTo(Operator.DONE);
        tally.merge("acknowledged", 1, Integer::sum);
        return List.of(last.after(stored));
    }

    private Order choose(Set<String> stored, SplittableRandom random) {
        String command = "make t" + commands++;
        int kind = random.nextInt(stored.isEmpty() ? 3 : 7);
        String entry = stored.isEmpty() ? "" : List.copyOf(stored).get(random.nextInt(stored.size()));
        String pattern = entry.replaceFirst("\\w+ \\w+ ", "");
        // A refusal that a kill left in both places is not edited again.
        if (stored.stream().filter(other -> other.endsWith(" " + pattern)).count() > 1) {
            kind %= 3;
        }
        String moved = (entry.startsWith("project") ? "conversation" : "project") + entry.replaceFirst("\\w+", "");
        return switch (kind) {
            case 0 -> new Order(Set.of(), Set.of("conversation allow " + command), "SESSION", command);
            case 1 -> new Order(Set.of(), Set.of("project allow " + command), "ALWAYS", command);
            case 2 -> new Order(Set.of(), Set.of("project deny " + command), "DENY_ALWAYS", command);
            case 3 -> new Order(Set.of(entry), Set.of(entry + " x"), "narrow", pattern, pattern + " x");
            case 4 -> new Order(Set.of(entry), Set.of(moved), "move", pattern);
            default -> new Order(Set.of(entry), Set.of(), "revoke", pattern);
        };
    }

    /** On a copy of the home, so that the next child finds the files just as the kill left them. */
    private static Set<String> inspect(Home home, Path project, Path copy) throws IOException {
        Programs.run(new ProcessBuilder("cp", "-r", home.folder().toString(), copy.toString()));
        try (Stream<Path> files = Files.walk(home.user())) {
            Map<Path, List<Path>> drafts = new HashMap<>();
            for (Path file : files.toList()) {
                if (file.toString().endsWith(".json")) {
                    assertThat(Json.parseFile(Files.readAllBytes(file)).isObject())
                            .as(file.toString())
                            .isTrue();
                } else if (file.toString().endsWith(".tmp")) {
                    drafts.computeIfAbsent(file.getParent(), _ -> new ArrayList<>())
                            .add(file);
                }
            }
            assertThat(drafts.values())
                    .allSatisfy(inOneFolder -> assertThat(inOneFolder).hasSize(1));
        }
        try (var console = new Console(home.at(copy))) {
            var operator = new Operator(console, project);
            Set<String> stored = operator.stored();
            assertThat(operator.problems()).isEmpty();
            assertThat(console.projects().at(project).isShared() && Files.exists(project.resolve(ProjectLists.FOLDER)))
                    .isFalse();
            List<String> verdict = Visit.reading(
                    home.at(copy).database(), sql -> sql.list("PRAGMA integrity_check", row -> row.getString(1)));
            assertThat(verdict).containsExactly("ok");
            return stored;
        }
    }
}
