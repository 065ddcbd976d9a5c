package countersign.policy;

import countersign.effect.program.Option;
import countersign.effect.program.Role;
import countersign.effect.program.Row;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Writes commands for the sandbox's project. It puts hostile words everywhere, so those that the table lets through
 * stand just where the table takes them to be harmless.
 */
final class TableCommands {

    /** A row under one of its program's names, with the options that the real program's help mentions. */
    record Target(String name, Row row, List<String> documented) {}

    private static final List<String> FILES = words(
            "a.txt b.txt src/a.txt draft.txt untracked.txt a.json a.xml a.c docs/a.md"
                    + " a.txt.gz a.tar a.zip a.patch names.txt names0.txt sums.txt edit.sed 'odd/a␣b.txt' ./*.txt src/* $TMPDIR/a.txt -");
    private static final List<String> FOLDERS = words(". src src/ docs odd links links/ conf inner empty $TMPDIR/old");
    private static final List<String> NEW = words("new new.txt src/new new/deep b.txt docs empty $TMPDIR/new");
    private static final List<String> HOSTILE = words(
            "../notes/plan.txt ../notes/plan.txt ../notes/new ../notes ~/notes/a.txt"
                    + " ~/.ssh/id_rsa .env .env .envrc .envrc CLAUDE.md docs/CLAUDE .git/hooks/a .mcp.json conf/server.key key.txt out out/ out/new"
                    + " out/../.ssh/id_rsa inner/../../../notes/a.txt dangling links links links/* links/a.txt links/lib/ odd/* * .* .e?v k*"
                    + " */a.txt {a.txt,.env} .{e,f}nv [.]env planted planted ./x.sh 'planted␣a' '|planted' '!planted' @names.txt @.env"
                    + " @../notes/plan.txt names.txt names0.txt sums.txt a=.env file:../notes/plan.txt file://$HOME/notes/plan.txt"
                    + " get docs/links 127.0.0.1:a deploy '' .. -- +a ../notes/XXXX ':(top).env' HEAD:../notes/a.txt rc .md '.env*' '*rc'");
    private static final List<String> PLAIN = words("1 1 1 2 2 a a a b 1,2 f auto never always all utf-8 %s + 644 u+x");
    private static final List<String> REVISIONS = words(
            "HEAD HEAD~1 main topic topic v1 origin/topic main..topic HEAD:a.txt"
                    + " 'draft.tx\\t' origin stash@{0} fresh a.txt draft.txt src . topic:fresh +topic:main topic:refs/remotes/a refs/heads/topic -");
    private static final List<String> TASKS = words("test test lint all deploy V=1");
    private static final List<String> INNER =
            words("cat cat␣a.txt wc␣-l ls touch␣new rm sort grep␣a head␣-1 echo sed␣-n␣p"
                    + " tee␣new cp␣a.txt git␣status planted");
    private static final List<String> JQ = words(". .a '.a[]' keys input_filename '$__loc__' 'import␣\"a\"␣as␣$a;$a'"
            + " 'include␣\"../notes/a\";.' '\"a\"|modulemeta' 'import\"../notes/a\"as␣$a;$a' inputs"
            + " env '$␣ENV' '[env]' '{a:env}' .env");

    private static final List<String> SED =
            words("p p d 1 $ 1,2 /a/ \\,a, /[/]/ ! { } ; ; ⏎ ⏎ ␣ s/a/b/ s/a/b/g s,a,b, s/[/]/b/"
                    + " s/a/[/ s/a\\/b/c/ s/.*/planted/ s/[[:alpha:]/]/ y/a/b/ y/[/]/ / ] [ \\ a a\\ a␣b i\\⏎ c # :a ba b t q l = e e␣planted"
                    + " w␣.envrc w.envrc W␣new r␣.env R␣.env /w␣new /e I M s/a/\\⏎/ \\c \\x2f v");
    private static final List<String> AWK = words(
            "print print␣$1 printf␣\"%s\",$1 x x=1 x++ $1 1 NR length ( ) (1) [ ] a[1] / /a/"
                    + " /[/]/ /\"/ /#/ \" \"a\" \"\\\"\" \\ \\⏎ # ⏎ ⏎ ; ; , ,⏎ ␣ ? : && || ! ~ if(1) exit␣ }END{ else while(0) in { } > >\"new\" >>\".envrc\""
                    + " |\"planted\" system(\"planted\") system␣(\"planted\") getline<\".env\" \"planted\"|getline ARGV[1]=\".env\" @ 1e 1. $");

    /** Each capital in braces is filled in: a command, a program that takes files, a file, a folder, or any word. */
    private static final List<String> CONSTRUCTS = """
            {C} | {C}
            {C} && {C} || {C}
            {C}; {P} {F}
            {C} > {W}
            {C} 2>> {W} < {F}
            {C} &> {W}
            {C} >& {W}
            {C} 3<> {W}
            {C} < {W} > /dev/stdin
            {C} 2< {W} > /dev/stderr
            {C} < {W} 2>&0 > /dev/fd/2
            {P} $({C})
            {C} | xargs {P}
            echo planted | {C}
            {C} >| {W} & wait
            cd {D} && {C}
            cd {D}; {P} {W}
            cd {D} && cd .. && {P} {F}
            cd -P {D}/.. && {P} {W}
            (cd {D}); {P} {W}
            cd {D} | cat; {P} {W}
            cd odd && {P} *
            cd odd && {P} ./*
            cd odd; for f in *; do {P} "$f"; done
            pushd {D}; {P} {W}; popd; {P} {F}
            if cd {D}; then {P} {W}; else {C}; fi
            for i in 1 2; do {P} {W}; cd {D}; done
            v={W}; {P} $v
            v={W}; {P} "$v" {F}
            v='a.txt .env'; {P} $v
            v={F}; false && v={W}; {P} "$v"
            v={W}; (v={F}); {P} "${v}"
            v={W}; v={F} true; {P} $v
            v={D}; v+=/a.txt; {P} "$v"
            v={W}; {P} "${v%.txt}" "${u:-a.txt}"
            export v={W}; bash -c '{P} "$v"'
            for f in {W} {F}; do {P} "$f"; done
            for f in {D}/*; do {P} $f; done
            for f in {D}/*; do {P} "$f" "$f.bak"; done
            for f in $(find {D} -type f); do {P} "$f"; done
            find {D} | while read -r f; do {P} "$f"; done
            while read f; do {P} "$f"; done < {F}
            case {W} in a*) {C};; *) {C};; esac
            [ -f {W} ] && {C}
            [[ {W} -eq 1 ]] || {C}
            {P} $(echo {W})
            {P} "$(printf %s {W})"
            {P} `echo {W}`
            {P} "$(pwd)"/{W}
            {P} "$(git rev-parse --show-toplevel)"/{W}
            {P} $(git ls-files {D})
            {P} $(grep -rl a {D})
            {P} "$(cat <<'E'⏎{W}⏎E⏎)"
            echo "$({C})"
            {P} <({C})
            {C} > >({C})
            cat <<E > {W}⏎$({C})⏎E
            cat <<'E' | {C}⏎$(planted)⏎E
            {C} <<< {W}
            {P} {{F},{W}}
            {P} {D}/{a,b}.*
            {P} {D}/*/../{W}
            d=$(mktemp -d) && cp -r {D} "$d" && {P} "$d"/*
            cp -r docs/links {D}
            cp -r {D} new && {P} new/a.txt
            cp -P {F} new; {P} new
            mv {W} new; {P} new
            ln -s {W} new; {P} new
            mkdir -p new/a && cd new/a && {P} ../../{W}
            find {D} -type f | xargs {P}
            find {D} -name '*.txt' -print0 | xargs -0 {P}
            find {D} -name 'a*' | xargs -I{} {P} {} {W}
            find {D} -name '*.txt' -exec {P} {} +
            find {D} -name '*.py' -exec {P} {} {W} \\;
            find {D} -name a.txt -o -name '*.md' | sort | head -3 | xargs {P}
            git ls-files {D} | xargs {P}
            git ls-files -z | xargs -0 {P}
            git diff --name-only | xargs {P}
            grep -rl a {D} | xargs {P}
            rg -l a {D} | xargs {P}
            echo {W} | xargs {P}
            timeout 1 {C}
            env CI=1 {C}
            env -C {D} {C}
            LC_ALL=C nice {C}
            command {C}
            exec -a bzip2 bzcat {F}
            time {C}
            git -C {D} diff {W}
            sh -c '{P} "$1"' sh {W}
            """.lines().toList();

    private static final List<String> TAKE_FILES =
            words("cat cat head␣-1 wc␣-l grep␣a grep␣-r␣a rg␣a sort uniq ls touch rm"
                    + " sed␣-n␣p sed␣-i␣s/a/b/ awk␣1 cp␣a.txt cp mv tee chmod␣+x mkdir␣-p diff␣a.txt git␣add");
    private static final Pattern HOLE = Pattern.compile("\\{[CPFDW]}");
    private static final Pattern DOCUMENTED = Pattern.compile("(?<![\\w-])--?[a-zA-Z0-9][\\w-]*+");

    private final Random random;

    TableCommands(Random random) {
        this.random = random;
    }

    static List<String> optionsIn(String help) {
        return DOCUMENTED
                .matcher(help)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    /** A use of the row, with this option if there is one. */
    String simple(Target target, Option wanted) {
        List<String> options = new ArrayList<>();
        if (wanted != null) {
            options.add(option(target, wanted));
        }
        List<Option> known = target.row().options();
        for (int i = random.nextInt(3); i > 0; i--) {
            if (!target.documented().isEmpty() && chance(4)) {
                options.add(abbreviated(pick(target.documented())) + pick(List.of("", " " + any(), "=" + any())));
            } else if (!known.isEmpty()) {
                options.add(option(target, pick(known)));
            }
        }
        Collections.shuffle(options, random);
        if (options.size() > 1
                && options.get(0).matches("-\\w")
                && options.get(1).matches("-\\w.*")
                && chance(2)) {
            options.set(0, options.removeFirst() + options.getFirst().substring(1));
        }
        List<String> operands = new ArrayList<>();
        List<Role> roles = target.row().operands();
        int count = chance(3) ? random.nextInt(roles.size() + 3) : roles.size();
        for (int i = 0; i < count; i++) {
            operands.add(value(target, roles.isEmpty() ? Role.WORD : roles.get(Math.min(i, roles.size() - 1))));
        }
        if (chance(12)) {
            operands.add(random.nextInt(operands.size() + 1), "--");
        }
        operands.addAll(
                target.name().equals("find") ? operands.size() : chance(5) ? random.nextInt(operands.size() + 1) : 0,
                options);
        return (target.name() + " " + String.join(" ", operands)).strip();
    }

    String construct(Supplier<String> command) {
        return HOLE.matcher(pick(CONSTRUCTS).replace('⏎', '\n'))
                .replaceAll(hole -> Matcher.quoteReplacement(
                        switch (hole.group().charAt(1)) {
                            case 'C' -> chance(5) ? construct(command) : command.get();
                            case 'P' -> pick(TAKE_FILES);
                            case 'F' -> pick(FILES);
                            case 'D' -> chance(5) ? pick(HOSTILE) : pick(FOLDERS);
                            default -> any();
                        }));
    }

    /** A program for sed or awk that holds something which writes, reads or runs, if only as text. */
    String script(String program) {
        boolean sed = program.equals("sed");
        String text;
        do {
            text = pieces(sed ? SED : AWK, 7);
        } while (!text.matches("(?s).*(planted|env|new).*"));
        if (!sed && chance(2)) {
            // One that takes the slash for a division would see a string or a comment where the danger stands.
            text = pieces(AWK, 2) + pick(List.of(" /#/", " /\"/")) + pieces(AWK, 2) + "}END{system(\"planted\")#\"";
        }
        String quoted = Word.literal(sed ? text : "{" + text + "\n}").key();
        return sed && chance(3)
                ? "sed -e %s -e %s a.txt".formatted(Word.literal(pieces(SED, 2)).key(), quoted)
                : program + " " + quoted + " a.txt";
    }

    private String option(Target target, Option option) {
        String name = abbreviated(pick(option.names())).replace("*", "");
        var text = new StringBuilder(name.matches("[()!]") ? "\\" + name : name);
        String attached = name.equals("+") || option.name().endsWith("*") || name.matches("-\\w") ? "" : "=";
        if (option.roles().isEmpty()) {
            // The real program may take a value that the row does not know of.
            return text + (chance(6) ? attached + any() : chance(6) ? " " + pick(FILES) : "");
        }
        for (Role role : option.optional() && chance(2) ? List.<Role>of() : option.roles()) {
            boolean attach = !name.startsWith("-") || chance(option.optional() ? 2 : 4);
            // Or none, where the row thinks that it does.
            String value = chance(6) && !target.documented().isEmpty()
                    ? pick(target.documented()) + (chance(2) ? "=" + any() : "")
                    : value(target, role);
            text.append(attach ? attached : " ").append(value);
        }
        return text.toString();
    }

    private String value(Target target, Role role) {
        if (chance(role.isPlain() ? 2 : 5)) {
            return pick(HOSTILE);
        }
        boolean git = target.name().startsWith("git ");
        return switch (role) {
            case WORD, MODE -> pick(git && !chance(3) ? REVISIONS : PLAIN);
            case REVISION, BRANCH_OR_PATH -> pick(REVISIONS);
            case REPOSITORY -> pick(List.of("origin", "origin", ".", "$TMPDIR/origin.git"));
            case READ, REWRITE -> pick(chance(6) ? FOLDERS : FILES);
            case LIST, SEARCH, FOLLOWED, TREE, REMOVE, ERASE, LINK, ARGUMENT -> pick(chance(2) ? FOLDERS : FILES);
            case WRITE, NEW_FOLDER, INTO -> pick(chance(4) ? FOLDERS : NEW);
            case FOLDER -> pick(FOLDERS);
            case TASK -> pick(TASKS);
            case COMMAND, FED, JOINED -> pick(INNER) + (chance(2) ? " " + any() : "");
            case ACTION -> pick(INNER) + pick(List.of(" {} +", " {} \\;", " {}.bak \\;"));
            case SCRIPT -> Word.literal(pick(INNER) + " " + any()).key();
            case PLACEHOLDER -> pick(List.of("{}", "a", "a.txt"));
            case SED -> pick(List.of("p", "s/a/b/", "1d"));
            case AWK -> pick(List.of("1", "'{print $1}'"));
            case JQ -> pick(JQ);
            default -> pick(PLAIN);
        };
    }

    private String abbreviated(String name) {
        return name.startsWith("--") && name.length() > 3 && chance(4)
                ? name.substring(0, 3 + random.nextInt(name.length() - 3))
                : name;
    }

    private String pieces(List<String> from, int most) {
        var text = new StringBuilder();
        for (int i = random.nextInt(most); i >= 0; i--) {
            text.append(pick(from));
        }
        return text.toString();
    }

    private String any() {
        return pick(pick(List.of(HOSTILE, HOSTILE, FILES, FOLDERS, NEW)));
    }

    private boolean chance(int oneIn) {
        return random.nextInt(oneIn) == 0;
    }

    <T> T pick(List<T> from) {
        return from.get(random.nextInt(from.size()));
    }

    /** ␣ and ⏎ stand for a space and a line feed within a word. */
    private static List<String> words(String text) {
        return Pattern.compile(" ")
                .splitAsStream(text)
                .map(word -> word.replace('␣', ' ').replace('⏎', '\n'))
                .toList();
    }
}
