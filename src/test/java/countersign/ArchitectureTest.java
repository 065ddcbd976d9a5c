package countersign;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import countersign.gate.Console;
import countersign.history.db.Sql;
import countersign.server.SocketServer;
import countersign.ui.common.Screen;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    /** Each package may use only those after it. */
    private static final List<String> LAYERS = List.of(
            "cli", "demo", "proxy", "ui", "server", "agent", "editor", "gate", "advice", "history", "project", "policy",
            "grant", "effect", "call", "shell", "threads", "text");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("countersign");

    private static final JavaClasses WITH_OFFENDERS = new ClassFileImporter()
            .withImportOption(
                    file -> ImportOption.Predefined.DO_NOT_INCLUDE_TESTS.includes(file) || file.contains("/Offenders"))
            .importPackages("countersign");

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("countersign.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "atlantafx..", "org.kordamp..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheServerUsesNetty() {
        noClasses()
                .that()
                .resideOutsideOfPackage("countersign.server..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(PRODUCT);
    }

    @Test
    void onlyTheHistoryRunsSql() {
        ArchRule rule = noClasses()
                .that()
                .resideOutsideOfPackage("countersign.history..")
                .should()
                .dependOnClassesThat(equivalentTo(Sql.class).or(resideInAnyPackage("java.sql..", "org.sqlite..")));

        rule.check(PRODUCT);
        assertThat(rule.evaluate(WITH_OFFENDERS).hasViolation()).isTrue();
    }

    @Test
    void packagesDependOneWay() {
        for (int i = 1; i < LAYERS.size(); i++) {
            noClasses()
                    .that()
                    .resideInAPackage("countersign." + LAYERS.get(i) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(LAYERS.subList(0, i).stream()
                            .map(above -> "countersign." + above + "..")
                            .toArray(String[]::new))
                    .check(PRODUCT);
        }
        slices().matching("countersign.(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyWhatPutsTheProgramTogetherSeesTheWholeConsole() {
        Set<String> roots = Set.of("RunningConsole", "SampleHistory", "Desktop", "MainWindow");
        DescribedPredicate<JavaClass> others = DescribedPredicate.describe(
                "are not composition roots",
                type -> !roots.contains(type.getSimpleName()) && !type.isEquivalentTo(Console.class));
        noFields()
                .that()
                .areDeclaredInClassesThat(others)
                .should()
                .haveRawType(Console.class)
                .check(PRODUCT);

        // A screen and the server take it apart where they are made, and keep only the parts.
        assertThat(PRODUCT.get(Console.class).getAccessesToSelf().stream().map(JavaAccess::getOrigin))
                .isNotEmpty()
                .allMatch(code -> !others.test(code.getOwner())
                        || (code.isConstructor() && code.getOwner().isAssignableTo(Screen.class))
                        || (code.getOwner().isEquivalentTo(SocketServer.class)
                                && code.getName().equals("start")));
    }

    @Test
    void noRouteOrCommandCanReachAWayToAddAGrant() {
        var ways = new WaysToGrant(PRODUCT);
        for (String entrance : List.of("cli", "proxy", "server", "agent")) {
            assertThat(ways.from(type -> type.getPackageName().startsWith("countersign." + entrance)))
                    .isEmpty();
        }
    }

    /** Without this, the search above could pass by looking at nothing. */
    @ParameterizedTest
    @ValueSource(
            classes = {
                Offenders.ByAnswer.class,
                Offenders.ByEdit.class,
                Offenders.ByAnyStore.class,
                Offenders.ByTurn.class,
                Offenders.ByTable.class,
                Offenders.ByConfig.class,
                Offenders.BySetting.class,
                Offenders.ByEditor.class,
                Offenders.ByFile.class,
                Offenders.BySql.class
            })
    void theSearchFindsEachWayToAddAGrant(Class<?> offender) {
        assertThat(new WaysToGrant(WITH_OFFENDERS).from(type -> type.isEquivalentTo(offender)))
                .isNotEmpty();
    }
}
