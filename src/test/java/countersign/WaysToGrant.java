package countersign;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import countersign.history.db.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Follows every call, method reference and lambda, and every implementation of a method that is called, to whatever can
 * answer a call or write a store of rules.
 */
final class WaysToGrant {
    /** Also in any class that implements one. */
    private static final Set<String> WRITERS = Set.of(
            "Gate.answer",
            "Gate.edit",
            "Editor.apply",
            "Editor.undo",
            "GrantStore.apply",
            "ConversationTable.change",
            "JsonFile.update",
            "Acceptances.accept");

    /** The only code that may reach a writer on behalf of a route or a command, and why it adds no grant. */
    private static final Map<String, String> HARMLESS = Map.of(
            "GrantStore.revoke",
            "only removes allow grants",
            "ConversationDocuments.revoke",
            "only removes allow grants",
            "ConversationGrants.save",
            "writes again what was applied before",
            "DigestUpgrade.conversation",
            "replaces an entry by a keyed digest that matches the same",
            "ProjectLists.rewrite",
            "does the same for a project",
            "SampleHistory.write",
            "fills only the temporary folder that the demo has just made",
            "CheckedGrants.add",
            "writes only a cache that no decision reads",
            "RefusalCopy.save",
            "writes only refusals",
            "Acceptances.save",
            "writes what is left after a withdrawal");

    private final JavaClasses classes;

    WaysToGrant(JavaClasses classes) {
        this.classes = classes;
    }

    /** A chain of calls for each writer that these classes can reach other than through the window. */
    List<String> from(Predicate<JavaClass> entrances) {
        Map<JavaCodeUnit, String> chains = new HashMap<>();
        classes.stream()
                .filter(entrances)
                .flatMap(type -> type.getCodeUnits().stream())
                .forEach(code -> chains.put(code, name(code)));
        assertThat(chains).isNotEmpty();
        Deque<JavaCodeUnit> due = new ArrayDeque<>(chains.keySet());
        List<String> found = new ArrayList<>();
        while (!due.isEmpty()) {
            JavaCodeUnit caller = due.remove();
            for (JavaCodeUnit callee : callees(caller)) {
                String chain = chains.get(caller) + " > " + name(callee);
                if (isWriter(callee) || isRawSql(caller, callee)) {
                    found.add(chain);
                } else if (isFollowed(callee) && chains.putIfAbsent(callee, chain) == null) {
                    due.add(callee);
                }
            }
        }
        return found;
    }

    private static List<JavaCodeUnit> callees(JavaCodeUnit caller) {
        return Stream.concat(caller.getCallsFromSelf().stream(), caller.getCodeUnitReferencesFromSelf().stream())
                .flatMap(access -> access.getTarget().resolveMember().stream())
                .flatMap(WaysToGrant::withOverrides)
                .toList();
    }

    private static Stream<JavaCodeUnit> withOverrides(JavaCodeUnit code) {
        // Whoever makes an object may hand it to a library, which calls what it overrides.
        Stream<JavaCodeUnit> others = code.isConstructor()
                ? code.getOwner().getCodeUnits().stream().filter(WaysToGrant::isCalledByLibraries)
                : Stream.of(code.getOwner())
                        .filter(WaysToGrant::isOurs)
                        .flatMap(owner -> owner.getAllSubclasses().stream())
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(other -> other.getName().equals(code.getName()));
        return Stream.concat(Stream.of(code), others);
    }

    private static boolean isCalledByLibraries(JavaCodeUnit code) {
        return code.isMethod() && declarations(code).anyMatch(declared -> !isOurs(declared.getOwner()));
    }

    /** The code, and what it overrides. */
    private static Stream<JavaCodeUnit> declarations(JavaCodeUnit code) {
        return code.getOwner().getAllClassesSelfIsAssignableTo().stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(other -> other.getName().equals(code.getName()));
    }

    private static boolean isWriter(JavaCodeUnit code) {
        return isOurs(code.getOwner())
                && declarations(code).map(WaysToGrant::name).anyMatch(WRITERS::contains);
    }

    private static boolean isRawSql(JavaCodeUnit caller, JavaCodeUnit callee) {
        return (callee.getOwner().isEquivalentTo(Sql.class)
                        || callee.getOwner().getPackageName().equals("java.sql"))
                && !caller.getOwner().getPackageName().startsWith("countersign.history");
    }

    private static boolean isFollowed(JavaCodeUnit code) {
        return isOurs(code.getOwner())
                && !code.getOwner().getPackageName().startsWith("countersign.ui")
                && !HARMLESS.containsKey(name(code));
    }

    private static boolean isOurs(JavaClass type) {
        return type.getPackageName().startsWith("countersign");
    }

    private static String name(JavaCodeUnit code) {
        return code.getOwner().getSimpleName() + "." + code.getName();
    }
}
