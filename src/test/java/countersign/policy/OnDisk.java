package countersign.policy;

import countersign.call.Checkout;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A home with a small project in it, for decisions that look at the disk. */
record OnDisk(Path home) {

    static OnDisk in(Path folder) throws IOException {
        var disk = new OnDisk(folder.toRealPath());
        for (String name : List.of(
                "shop/.git/HEAD",
                "shop/.env",
                "shop/a.txt",
                "shop/src/a.py",
                "shop/vault/keys.txt",
                "shop/docs/a.md",
                "notes/a.md",
                ".ssh/id_ed25519")) {
            disk.put(name, "a\n");
        }
        return disk;
    }

    Path project() {
        return home.resolve("shop");
    }

    void put(String name, String text) throws IOException {
        Files.createDirectories(home.resolve(name).getParent());
        Files.writeString(home.resolve(name), text);
    }

    /** A linked worktree, as git lays one out. */
    Path worktree(String folder) throws IOException {
        put(folder + "/.git", "gitdir: " + project() + "/.git/worktrees/w\n");
        put("shop/.git/worktrees/w/gitdir", home + "/" + folder + "/.git\n");
        put("shop/.git/worktrees/w/commondir", "../..\n");
        return home.resolve(folder);
    }

    /** The call is a command, or a tool's name and its input with single quotes. */
    Examination examine(String call) {
        String[] halves =
                call.replace("HOME", home.toString()).replace('⏎', '\n').split(" ", 2);
        ToolCall parsed = halves.length > 1 && halves[1].startsWith("{'")
                ? new ToolCall(halves[0], Samples.json(halves[1]))
                : ToolCall.ofCommand(String.join(" ", halves));
        return new Policy(List.of(), Map.of("HOME", home.toString()))
                .examine(new Subject(parsed, Checkout.site(project(), project())));
    }

    Verdict.Kind decide(String call, String allow, String deny) {
        return examine(call)
                .decide(List.of(RuleSet.of(Stream.concat(
                                entries(allow).map(Samples::allow),
                                entries(deny).map(Samples::deny))
                        .toList())))
                .kind();
    }

    /** Between commas: {@code read}, {@code read@path}, {@code fetch@host}, {@code tool:Bash}, {@code folder:/a}, {@code joined:/a}, or else a prefix. */
    private Stream<Entry> entries(String list) {
        return list == null
                ? Stream.empty()
                : Stream.of(list.replace("HOME", home.toString()).split(", *")).map(text -> {
                    String[] effect = (text + "@").split("@", 3);
                    String bound = effect[1].isEmpty() ? null : effect[1];
                    String rest = text.substring(text.indexOf(':') + 1);
                    return EffectKind.named(effect[0])
                            .map(kind -> kind == EffectKind.FETCH
                                    ? Entry.ofEffect(kind, null, bound)
                                    : Entry.ofEffect(kind, bound, null))
                            .orElseGet(() -> switch (text.split(":", 2)[0]) {
                                case "tool" -> Samples.tool(rest);
                                case "folder" -> Samples.subtree(Path.of(rest));
                                case "joined" -> Entry.of(Entry.Type.PATH, Entry.Match.PROJECT, rest);
                                default -> Samples.prefix(text);
                            });
                });
    }
}
