package dev.latchkey;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.latchkey");
    /** What {@code examples} and {@code quality} hold. */
    private static final String[] NOT_INSTALLED =
            packagesOf("demo recipes consumer benchmark soak rig testing fixture lucene.model");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "lucene, testkit opensearch command spring",
        "opensearch, opensearch",
        "smb, command",
        "auth, ldap sharepoint",
        "feed, serve command",
        "domino, domino",
        "jdbc, jdbc",
        "cmis, cmis",
        "opentext, opentext",
        "ldap, ldap",
        "sharepoint, sharepoint",
        "entra, sharepoint",
        "chromium, command",
        "smb.encryption, smb.encryption",
        "serve, command mcp",
        "mcp, command",
        "micrometer, spring",
        "langchain4j, langchain4j",
        "spring, spring",
        "springai, springai",
        "ocr, command",
        "postgres, postgres",
        "command, command"
    })
    void fewInstalledModulesDependOnAnotherThanTheCore(String module, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packagesOf(module + ' ' + users))
                .and()
                .resideOutsideOfPackages(NOT_INSTALLED)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packagesOf(module))
                .check(CLASSES);
    }

    @Test
    void nothingInstalledDependsOnWhatIsNot() {
        noClasses()
                .that()
                .resideOutsideOfPackages(NOT_INSTALLED)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(NOT_INSTALLED)
                .check(CLASSES);
    }

    @Test
    void examplesAndPlainConnectorsUseThePublicApiAlone() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        packagesOf(
                                "recipes consumer cmis domino opentext sharepoint entra testkit langchain4j springai mcp micrometer"))
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.latchkey..spi..")
                .check(CLASSES);
    }

    @Test
    void noModuleUsesAnothersInternals() {
        List<Dependency> onInternals = CLASSES.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> use.getTargetClass().getPackageName().matches("dev\\.latchkey.*\\.internal.*"))
                .toList();

        assertThat(onInternals)
                .isNotEmpty()
                .filteredOn(use -> !moduleOf(use.getOriginClass()).equals(moduleOf(use.getTargetClass())))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "okhttp3.., dev.latchkey.http.. dev.latchkey.fetch dev.latchkey.url dev.latchkey.auth.. dev.latchkey.feed dev.latchkey.testing dev.latchkey.opensearch",
        "jcifs.., dev.latchkey.auth.internal dev.latchkey.smb.internal dev.latchkey.testing",
        "org.codelibs.jcifs.., dev.latchkey.smb.encryption.internal",
        "com.unboundid.., dev.latchkey.auth.ldap.. dev.latchkey.ldap",
        "com.nimbusds.., dev.latchkey.auth.oidc",
        "com.microsoft.., dev.latchkey.entra",
        "com.onelogin.., dev.latchkey.auth.saml",
        "org.apache.tika.., dev.latchkey.extract dev.latchkey.benchmark",
        "org.apache.lucene.., dev.latchkey.lucene.. dev.latchkey.opensearch dev.latchkey.recipes dev.latchkey.benchmark",
        "crawlercommons.., dev.latchkey.crawl.internal.visit",
        "com.google.re2j.., dev.latchkey.pattern",
        "com.ctc.wstx.., dev.latchkey.feed",
        "org.eclipse.jetty.., dev.latchkey.serve dev.latchkey.serve.internal.web dev.latchkey.serve.internal.feeds",
        "net.sf.saxon.., dev.latchkey.serve.internal.xslt",
        "io.micrometer.., dev.latchkey.micrometer dev.latchkey.spring..",
        "io.modelcontextprotocol.., dev.latchkey.mcp",
        "dev.langchain4j.., dev.latchkey.langchain4j dev.latchkey.benchmark",
        "org.springframework.., dev.latchkey.spring dev.latchkey.springai",
        "picocli.., dev.latchkey.command.. dev.latchkey.demo.command",
        "org.junit.., dev.latchkey.testkit dev.latchkey.fixture",
        "org.sqlite.., dev.latchkey.state.sqlite",
        "java.sql.., dev.latchkey.state.. dev.latchkey.postgres dev.latchkey.jdbc dev.latchkey.recipes dev.latchkey.rig dev.latchkey.benchmark"
    })
    void eachDependencyStaysWhereItsJobIs(String dependency, String packages) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages.split(" ", -1))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(dependency)
                .check(CLASSES);
    }

    /** These compile everywhere, since the parsers bring them, but a host that has excluded the parsers lacks them. */
    @ParameterizedTest
    @CsvSource({
        "com.fasterxml.jackson.databind.., auth feed cmis domino opentext sharepoint entra opensearch chromium serve mcp command",
        "org.apache.commons.lang3.., extract serve",
        "org.apache.commons.csv.., serve",
        "org.apache.commons.codec.., serve",
        "org.apache.commons.compress.., extract",
        "org.apache.pdfbox.., extract ocr",
        "org.apache.poi.., extract",
        "org.bouncycastle.., auth smb"
    })
    void whatTheParsersBringIsUsedOnlyToParseOrByAModuleThatNamesIt(String dependency, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packagesOf(users))
                .and()
                .resideOutsideOfPackages(NOT_INSTALLED)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(dependency)
                .check(CLASSES);
    }

    @Test
    void thePublicApiNamesNoTypeOfADependencyButLucenesAnalyzerAndTokenStream() {
        List<String> foreign = CLASSES
                .that(resideOutsideOfPackages(NOT_INSTALLED))
                .that(resideOutsideOfPackages(packagesOf("testkit command.spi langchain4j spring springai micrometer")))
                .stream()
                .filter(ArchitectureTest::isPublic)
                .flatMap(type -> type.getCodeUnits().stream())
                .filter(method -> method.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(method -> method.getAllInvolvedRawTypes().stream())
                .filter(type -> !type.isPrimitive() && !type.getName().matches("(java|javax|dev\\.latchkey)\\..*"))
                .map(JavaClass::getName)
                .toList();

        assertThat(foreign)
                .containsOnly("org.apache.lucene.analysis.Analyzer", "org.apache.lucene.analysis.TokenStream");
    }

    @Test
    void thereIsNoStaticStateToChange() {
        fields().that().areStatic().should().beFinal().check(CLASSES);
    }

    @Test
    void noClassIsADrawer() {
        classes().should().haveNameNotMatching(".*(Utils?|Manager|Helper|Impl)").check(CLASSES);
    }

    private static String[] packagesOf(String modules) {
        return Stream.of(modules.split(" ", -1))
                .map("dev.latchkey.%s.."::formatted)
                .toArray(String[]::new);
    }

    /** The jar or the folder that a class was loaded from. */
    private static String moduleOf(JavaClass type) {
        String location =
                type.getBaseComponentType().getSource().orElseThrow().getUri().toString();
        return location.substring(0, location.lastIndexOf("dev/latchkey/"));
    }

    private static boolean isPublic(JavaClass type) {
        return type.getModifiers().contains(JavaModifier.PUBLIC)
                && !type.getPackageName().matches(".*\\.(internal|spi)\\b.*")
                && type.getEnclosingClass().map(ArchitectureTest::isPublic).orElse(true);
    }
}
