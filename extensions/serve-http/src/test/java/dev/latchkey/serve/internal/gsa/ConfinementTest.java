package dev.latchkey.serve.internal.gsa;

import static dev.latchkey.serve.internal.gsa.Sheets.include;
import static dev.latchkey.serve.internal.gsa.Sheets.module;
import static dev.latchkey.serve.internal.gsa.Sheets.printing;
import static dev.latchkey.serve.internal.gsa.Sheets.render;
import static dev.latchkey.serve.internal.gsa.Sheets.sheet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.testkit.LoopbackSite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a stylesheet cannot reach: a file beside it, a server on loopback, and the JVM. */
class ConfinementTest {
    private static final String OTHER = module("1.0", "");
    private static final LoopbackSite SITE = new LoopbackSite().page("/other.xsl", OTHER);

    @TempDir
    Path folder;

    private List<String> addresses;

    @BeforeEach
    void offerAFileAndAPage() throws IOException {
        Path file = Files.writeString(folder.resolve("other.xsl"), OTHER);
        addresses = List.of(file.toUri().toString(), SITE.url("/other.xsl"));
    }

    @AfterEach
    void theServerWasAskedNothing() {
        assertThat(SITE.requests()).isEmpty();
    }

    @AfterAll
    static void stopServer() {
        SITE.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.0 | document('ADDRESS')                                                      | other.xsl
            2.0 | document('ADDRESS')                                                      | can read only itself
            2.0 | doc('ADDRESS')                                                           | can read only itself
            2.0 | unparsed-text('ADDRESS')                                                 | can read only itself
            2.0 | unparsed-text-lines('ADDRESS')                                           | can read only itself
            2.0 | json-doc('ADDRESS')                                                      | can read only itself
            2.0 | collection('ADDRESS')                                                    | cannot read the collection
            2.0 | uri-collection('ADDRESS')                                                | cannot read the collection
            2.0 | parse-xml('&lt;!DOCTYPE a SYSTEM ''ADDRESS''>&lt;a/>')                   | can read only itself
            2.0 | Q{http://saxon.sf.net/}doc('ADDRESS', map{})                             | Cannot find
            2.0 | transform(map{'stylesheet-location': 'ADDRESS'})                         | Cannot find
            2.0 | transform#1(map{'stylesheet-location': 'ADDRESS'})                       | not found
            """)
    void noFunctionOpensAnAddress(String version, String call, String cause) {
        for (String address : addresses) {
            String xslt = sheet(version, "", printing(call.replace("ADDRESS", address)));
            assertThatThrownBy(() -> renderFile(xslt))
                    .isInstanceOfAny(IOException.class, IllegalArgumentException.class)
                    .hasMessageContaining(cause);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "doc-available('ADDRESS')",
                "unparsed-text-available('ADDRESS')",
                "exists(function-lookup(QName('http://www.w3.org/2005/xpath-functions', 'transform'), 1))",
                "exists((environment-variable('PATH')[.], available-environment-variables()))",
                "boolean(system-property('user.dir'))"
            })
    void nothingOutsideSeemsToExist(String test) throws IOException {
        for (String address : addresses) {
            String call = test.replace("ADDRESS", address);
            assertThat(renderFile(sheet("2.0", "", printing(call)))).isEqualTo("false");
        }
    }

    @Test
    void whatRunsAtCompileTimeIsConfinedToo() throws IOException {
        for (String call : List.of("doc('%s')", "transform(map{'stylesheet-location': '%s'})")) {
            String variable = "<xsl:variable name='early' static='yes' select=\"" + call + "\"/>";
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> renderFile(sheet("3.0", variable.formatted(addresses.get(1)), "")))
                    .withMessageMatching("(?s).*(can read only itself|Cannot find).*");
        }
        String lookup = "exists(function-lookup(QName('http://www.w3.org/2005/xpath-functions', 'transform'), 1))";
        String variable = "<xsl:variable name='early' static='yes' select=\"" + lookup + "\"/>";
        assertThat(renderFile(sheet("3.0", variable, printing("$early")))).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<xsl:result-document href='ADDRESS'>text</xsl:result-document>",
                "<r:write file='PATH' xmlns:r='http://xml.apache.org/xalan/redirect'"
                        + " xsl:extension-element-prefixes='r'>text</r:write>"
            })
    void writesNoFile(String instruction) {
        Path file = folder.resolve("written");
        String template =
                instruction.replace("ADDRESS", file.toUri().toString()).replace("PATH", file.toString());

        assertThatThrownBy(() -> renderFile(sheet("1.0", "", template)))
                .isInstanceOfAny(IOException.class, IllegalArgumentException.class);
        assertThat(file).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1.0 | <xsl:value-of select='s:getProperty("user.dir")' xmlns:s='xalan://java.lang.System'/>   | getProperty
            2.0 | <xsl:value-of select='s:getProperty("user.dir")' xmlns:s='java:java.lang.System'/>      | getProperty
            2.0 | <xsl:value-of select='compare(., "a", "http://saxon.sf.net/collation?class=a.B")'/>     | cannot load the class
            3.0 | <xsl:evaluate xpath='"1"'/>                                                             | not available
            """)
    void runsNoOtherCode(String version, String template, String cause) {
        assertThatThrownBy(() -> renderFile(sheet(version, "", template))).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<!DOCTYPE xsl:stylesheet SYSTEM 'ADDRESS'>",
                "<!DOCTYPE xsl:stylesheet [<!ENTITY other SYSTEM 'ADDRESS'>]>",
                "<!DOCTYPE xsl:stylesheet [<!ENTITY % other SYSTEM 'ADDRESS'> %other;]>"
            })
    void usesNoExternalDtdOrEntity(String doctype) {
        for (String address : addresses) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> renderFile(doctype.replace("ADDRESS", address) + sheet("2.0", "", "&other;")))
                    .withMessageContaining("cannot use an external DTD or entity");
        }
    }

    @Test
    void includesNothingFromOutsideItsFolder() throws IOException {
        Path inner = Files.createDirectory(folder.resolve("inner"));
        Files.createSymbolicLink(inner.resolve("link.xsl"), folder.resolve("other.xsl"));

        for (String href :
                List.of("../other.xsl", "%2E%2E/other.xsl", "link.xsl", addresses.get(0), addresses.get(1))) {
            String xslt = sheet("1.0", include(href), "");
            Path main = Files.writeString(inner.resolve("main.xsl"), xslt);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Stylesheet.read(main))
                    .withMessageContaining("line 2: cannot include " + href);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Stylesheet.parse("main", xslt))
                    .withMessageContaining("line 2: cannot include " + href);
        }
    }

    private String renderFile(String xslt) throws IOException {
        return render(Stylesheet.read(Files.writeString(folder.resolve("main.xsl"), xslt)));
    }
}
