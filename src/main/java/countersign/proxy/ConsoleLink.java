package countersign.proxy;

import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.policy.Verdict;
import countersign.project.Home;
import countersign.server.SocketClient;
import countersign.server.routes.Fields;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/** A proxy's way to the console. Each call has a connection of its own, so that each waits and is withdrawn alone. */
public final class ConsoleLink {
    /** A rule answers well within this. Only a person takes longer. */
    private static final Duration RULE_PATIENCE = Duration.ofSeconds(2);

    private final Path socket;
    private final Supplier<StoredRules> stored;
    private final Map<String, Held> held = new ConcurrentHashMap<>();
    private CompletableFuture<?> sentEvents = CompletableFuture.completedFuture(true);

    /** {@code problems} hears which of the stored rules could not be read. */
    public ConsoleLink(Home home, Consumer<String> problems) {
        this.socket = home.socket();
        this.stored = () -> new StoredRules(home, problems);
    }

    /** Whether a call with this key is waiting for its ruling. */
    public boolean holds(String key) {
        Held call = held.get(key);
        return call != null && !call.ended;
    }

    /** Asks in the background. Exactly one of {@code ruled} and {@code withdrawn} will run. */
    public void ask(String key, JsonNode question, Consumer<Ruling> ruled, Runnable withdrawn) {
        var call = new Held(key, question, ruled, withdrawn);
        held.put(key, call);
        call.thread.start();
    }

    /** False if there is no such call, or its ruling came first; that has been acted on by the time this returns. */
    public boolean withdraw(String key) {
        Held call = held.get(key);
        return call != null && call.withdraw();
    }

    /** The reason, if a stored refusal covers the call. It reads the files, and needs no console. */
    public Optional<String> storedRefusal(JsonNode question) {
        try {
            Verdict verdict = stored.get()
                    .decide(
                            Fields.call(question.path("call")),
                            Request.cwd(Json.text(question, "cwd")),
                            Fields.conversation(question));
            return verdict.kind() == Verdict.Kind.DENY ? Optional.of(verdict.reason()) : Optional.empty();
        } catch (BadInput notACall) {
            // No rule can be about it.
            return Optional.empty();
        }
    }

    void withdrawAll() {
        held.values().forEach(Held::withdraw);
    }

    /** Sends an event in the background, ahead of every later event and call. A console that is away misses it. */
    public synchronized void tell(JsonNode event) {
        sentEvents = sentEvents.thenRunAsync(
                () -> {
                    try (var client = new SocketClient(socket)) {
                        client.post("/v1/events", Json.compact(event));
                    } catch (IOException away) {
                        // Each call repeats what the console needs to know of its conversation.
                    }
                },
                Thread::startVirtualThread);
    }

    /** Gives the calls that were just made time to be decided by a rule. */
    void awaitRules() {
        Relay.awaitAtMost(
                RULE_PATIENCE,
                CompletableFuture.allOf(
                        held.values().stream().map(call -> call.over).toArray(CompletableFuture<?>[]::new)));
    }

    void awaitEvents() {
        Relay.awaitAtMost(RULE_PATIENCE, sentEvents());
    }

    private synchronized CompletableFuture<?> sentEvents() {
        return sentEvents;
    }

    private Ruling post(JsonNode question) {
        try (var client = new SocketClient(socket)) {
            SocketClient.Response response = client.post("/v1/calls", Json.compact(question));
            JsonNode reply = response.json();
            if (response.status() != 200) {
                return unanswered(question, "could not take this call: " + Json.text(reply, "error"));
            }
            Ruling.Kind kind = switch (Json.text(reply, "decision")) {
                case "allow" -> Ruling.Kind.ALLOW;
                case "deny" -> Ruling.Kind.DENY;
                default -> Ruling.Kind.UNDECIDED;
            };
            return new Ruling(kind, Json.text(reply, "reason"));
        } catch (EOFException e) {
            return unanswered(question, "closed before the user answered");
        } catch (IOException e) {
            return unanswered(question, "is not running, or cannot be reached (" + Words.cause(e) + ")");
        } catch (RuntimeException e) {
            return unanswered(question, "gave a reply that cannot be read");
        }
    }

    /** The stored refusals hold without the console. Nothing is allowed without it. */
    private Ruling unanswered(JsonNode question, String what) {
        return storedRefusal(question)
                .map(reason -> new Ruling(Ruling.Kind.DENY, reason))
                .orElseGet(() -> new Ruling(Ruling.Kind.UNDECIDED, "The Countersign console " + what + "."));
    }

    private final class Held {
        private final String key;
        private final Runnable withdrawn;
        private final Thread thread;
        private final CompletableFuture<Boolean> over = new CompletableFuture<>();
        private volatile boolean ended;

        Held(String key, JsonNode question, Consumer<Ruling> ruled, Runnable withdrawn) {
            this.key = key;
            this.withdrawn = withdrawn;
            CompletableFuture<?> earlierEvents = sentEvents();
            this.thread = Thread.ofVirtual().unstarted(() -> {
                earlierEvents.join();
                Ruling ruling = post(question);
                end(() -> ruled.accept(ruling));
            });
        }

        boolean withdraw() {
            return end(() -> {
                // This closes its connection, which takes the card away.
                thread.interrupt();
                withdrawn.run();
            });
        }

        private synchronized boolean end(Runnable how) {
            if (ended) {
                return false;
            }
            ended = true;
            how.run();
            held.remove(key, this);
            over.complete(true);
            return true;
        }
    }
}
