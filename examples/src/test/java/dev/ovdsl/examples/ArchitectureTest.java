package dev.ovdsl.examples;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpType;
import org.junit.jupiter.api.Test;

/** Holds the modules and packages to what docs/architecture.md says. */
class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(location -> !location.contains("test-classes"))
            .importPackages("dev.ovdsl");

    @Test
    void modulesDependOnlyOnThoseBelowThem() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("ops")
                .definedBy("dev.ovdsl.ops..")
                .layer("dsl")
                .definedBy("dev.ovdsl.dsl..")
                .layer("runtime")
                .definedBy("dev.ovdsl.runtime..")
                .layer("models")
                .definedBy("dev.ovdsl.models..")
                .layer("cli")
                .definedBy("dev.ovdsl.cli..")
                .layer("examples")
                .definedBy("dev.ovdsl.examples..")
                .whereLayer("ops")
                .mayNotAccessAnyLayer()
                .whereLayer("dsl")
                .mayOnlyAccessLayers("ops")
                .whereLayer("runtime")
                .mayOnlyAccessLayers("ops")
                .whereLayer("models")
                .mayOnlyAccessLayers("ops", "dsl", "runtime")
                .whereLayer("examples")
                .mayNotBeAccessedByAnyLayer()
                .check(CLASSES);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.ovdsl.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void buildingAndExportingCallNoNativeLibrary() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.ovdsl.ops..", "dev.ovdsl.dsl..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.lang\\.foreign\\.(Linker|SymbolLookup)|ai\\.djl\\..*")
                .check(CLASSES);
    }

    @Test
    void theOpsetAndTheRuntimeNeedOnlyGuavaAndAnXmlParser() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.ovdsl.ops..", "dev.ovdsl.runtime..")
                .should()
                .dependOnClassesThat()
                .resideOutsideOfPackages(
                        "dev.ovdsl..",
                        "java..",
                        "javax..",
                        "com.google..",
                        "com.fasterxml.aalto..",
                        "org.codehaus.stax2..",
                        "org.jspecify..",
                        "")
                .check(CLASSES);
    }

    @Test
    void tensorsMakeNodesOnlyThroughFactories() {
        noClasses()
                .that()
                .resideInAPackage("dev.ovdsl.dsl..")
                .should()
                .callMethod(Node.class, "create", OpType.class, Object[].class)
                .check(CLASSES);
    }
}
