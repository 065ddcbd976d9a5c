package countersign;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import countersign.gate.Gate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** Each package may use only those after it. */
    private static final List<String> LAYERS = List.of(
            "cli", "proxy", "ui", "server", "agent", "editor", "gate", "history", "project", "policy", "grant", "call",
            "shell", "text");

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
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
    void onlyTheWindowAnswersCallsAndEditsGrants() {
        DescribedPredicate<JavaAccess<?>> approval = DescribedPredicate.describe(
                "it is Gate.answer or Gate.edit",
                access -> access.getTargetOwner().isEquivalentTo(Gate.class)
                        && Set.of("answer", "edit").contains(access.getName()));
        noClasses()
                .that()
                .resideOutsideOfPackage("countersign.ui..")
                .should()
                .accessTargetWhere(approval)
                .check(PRODUCT);
    }
}
