package dev.latchkey.serve.internal.gsa;

import static dev.latchkey.serve.internal.gsa.Sheets.include;
import static dev.latchkey.serve.internal.gsa.Sheets.module;
import static dev.latchkey.serve.internal.gsa.Sheets.printing;
import static dev.latchkey.serve.internal.gsa.Sheets.render;
import static dev.latchkey.serve.internal.gsa.Sheets.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StylesheetTest {
    private static final String STAND_INS = include("customer-onebox.xsl") + include("expertsearch.xsl");
    private static final String VENDOR = printing("system-property('xsl:vendor')");
    private static final String CONDITIONAL = printing("if (GSP/Q) then upper-case(GSP/Q) else ''");

    @TempDir
    Path folder;

    @Test
    void xslt1StaysWithTheJdkThoughSaxonIsThere() throws IOException {
        assertThat(render(sheet("1.0", STAND_INS, VENDOR))).contains("XSLTC");
        assertThat(render(sheet("2.0", STAND_INS, VENDOR))).isEqualTo("Saxonica");
    }

    @Test
    void runsXslt2ThatDeclaresVersion1() throws IOException {
        assertThat(render(sheet("1.0", STAND_INS, CONDITIONAL))).isEqualTo("LEAVE");
        assertThat(render(sheet("1.0", "", "<b><xsl:attribute name='id' select='GSP/Q'/></b>")))
                .isEqualTo("<b id=\"leave\"></b>");
        assertThat(render(sheet("1.0", "", "<xsl:sequence select='7'/>"))).isEqualTo("7");
    }

    @Test
    void withoutSaxonXslt1LoadsAndXslt2SaysWhatToAdd() throws Exception {
        URL[] ownClasses = {
            Stylesheet.class.getProtectionDomain().getCodeSource().getLocation()
        };
        try (URLClassLoader bare = new URLClassLoader(ownClasses, ClassLoader.getPlatformClassLoader())) {
            Method parse = bare.loadClass(Stylesheet.class.getName()).getMethod("parse", String.class, String.class);

            assertThat(parse.invoke(null, "old", sheet("1.0", STAND_INS, VENDOR)))
                    .isNotNull();
            assertThat(parse.invoke(null, "modest", sheet("2.0", STAND_INS, VENDOR)))
                    .isNotNull();
            assertThatThrownBy(() -> parse.invoke(null, "new", sheet("1.0", STAND_INS, CONDITIONAL)))
                    .cause()
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContainingAll("stylesheet new", "line 3", "if (GSP/Q)", "add net.sf.saxon:Saxon-HE");
            assertThatThrownBy(() -> parse.invoke(null, "new", sheet("2.0", "", "<xsl:sequence select='7'/>")))
                    .cause()
                    .hasMessageContainingAll("line 3: xsl:sequence is not XSLT 1.0", "add net.sf.saxon:Saxon-HE");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void aFaultIsToldWithItsLineAndCause(String version) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.parse("hr", sheet(version, "", printing("$missing"))))
                .withMessageContainingAll("Cannot read the stylesheet hr: line 3: ", "missing");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.parse("hr", sheet(version, "", "<p>")))
                .withMessageContainingAll("hr: line 3: ", "</p>");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.parse("hr", sheet(version, include("header.xsl"), "")))
                .withMessageContaining("hr: line 2: cannot include header.xsl: only customer-onebox.xsl");
    }

    @Test
    void aFaultInAnIncludeNamesThatFile() throws IOException {
        Files.writeString(folder.resolve("part.xsl"), module("2.0", "<xsl:variable name='a' select='1 +'/>"));
        Path main = Files.writeString(folder.resolve("main.xsl"), sheet("2.0", include("part.xsl"), ""));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.read(main))
                .withMessageContaining("main.xsl: part.xsl, line 2: ");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.read(folder.resolve("absent.xsl")))
                .withMessageContainingAll("absent.xsl", "NoSuchFile");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void includesFilesInAndBelowItsFolderAndPrefersThemToStandIns(String version) throws IOException {
        Path parts = Files.createDirectories(folder.resolve("front ends/shared parts"));
        Files.writeString(parts.resolve("header.xsl"), module(version, include("../customer-onebox.xsl")));
        Files.writeString(
                parts.resolveSibling("customer-onebox.xsl"),
                module(version, "<xsl:variable name='owner'>host</xsl:variable>"));
        Path main = Files.writeString(
                parts.resolveSibling("main.xsl"),
                sheet(
                        version,
                        include("shared parts/header.xsl") + include("expertsearch.xsl"),
                        printing("concat($owner, $is_expert_search_configured)")));

        assertThat(render(Stylesheet.read(main))).isEqualTo("host0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void aStylesheetThatIncludesItselfIsRefused(String version) throws IOException {
        Path main = Files.writeString(folder.resolve("main.xsl"), sheet(version, include("main.xsl"), ""));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Stylesheet.read(main))
                .withMessageContaining("itself");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.0", "2.0"})
    void readsATableInItselfAndItsOwnEntities(String version) throws IOException {
        String xslt = "\uFEFF<!DOCTYPE xsl:stylesheet [<!ENTITY team 'Sales'>]>"
                + sheet(version, "<t:teams xmlns:t='urn:t'>&team;</t:teams>", printing("document('')/*/*[2]"));

        assertThat(render(xslt)).isEqualTo("Sales");
        assertThat(render(Stylesheet.read(Files.writeString(folder.resolve("main.xsl"), xslt))))
                .isEqualTo("Sales");
    }

    @Test
    void saxonAddsNoDoctypeAndWritesControlCharacters() throws IOException {
        Node gsp = Node.root("GSP");
        gsp.add("Q", "it\u0092s");

        assertThat(render(Stylesheet.parse("main", sheet("2.0", "", "<html>" + printing("GSP/Q") + "</html>")), gsp))
                .matches("<html>it&#(146|x92);s</html>");
    }

    @Test
    void aStylesheetIsShownNoValueOfNavigationThatHoldsMarkup() throws IOException {
        Node gsp = Node.root("GSP");
        Node attribute = gsp.add("RES").add("PARM").add("PMT");
        attribute.add("PV").set("V", "<img src=x>");
        attribute.add("PV").set("V", "</script>");
        attribute.add("PV").set("V", "R&D");

        assertThat(render(Stylesheet.parse("main", sheet("2.0", "", printing("//PV/@V"))), gsp))
                .isEqualTo("R&amp;D");
    }
}
