package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Small stylesheets, whose declarations are on line 2 and whose template is on line 3. */
final class Sheets {
    private Sheets() {}

    static String module(String version, String declarations) {
        return "<xsl:stylesheet version='%s' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>\n%s</xsl:stylesheet>"
                .formatted(version, declarations);
    }

    static String sheet(String version, String declarations, String template) {
        return module(
                version,
                "<xsl:output method='html'/>%s\n<xsl:template match='/'>%s</xsl:template>"
                        .formatted(declarations, template));
    }

    static String printing(String expression) {
        return "<xsl:value-of select=\"" + expression + "\"/>";
    }

    static String include(String href) {
        return "<xsl:include href='" + href + "'/>";
    }

    static String render(String xslt) throws IOException {
        return render(Stylesheet.parse("main", xslt));
    }

    static String render(Stylesheet stylesheet) throws IOException {
        Node gsp = Node.root("GSP");
        gsp.add("Q", "leave");
        return render(stylesheet, gsp);
    }

    static String render(Stylesheet stylesheet, Node gsp) throws IOException {
        return new String(stylesheet.apply(gsp, UTF_8).body().readAllBytes(), UTF_8).strip();
    }
}
