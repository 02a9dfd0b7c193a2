package dev.latchkey.serve.internal.xslt;

import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerFactory;

/** XSLT 1.0, by the JDK's own processor, whatever other is on the class path. */
final class JdkProcessor {
    private JdkProcessor() {}

    static Templates compile(Modules modules) throws StylesheetException {
        TransformerFactory factory = TransformerFactory.newDefaultInstance();
        try {
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
        } catch (TransformerConfigurationException e) {
            throw new IllegalStateException("This JVM cannot confine a stylesheet", e);
        }
        // Stated here, so that the host's system properties cannot widen them.
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_STYLESHEET, "");
        factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // The GSA's stylesheets run to thousands of lines, and it is the host who supplies them.
        for (String limit : List.of("xpathExprGrpLimit", "xpathExprOpLimit", "xpathTotalOpLimit")) {
            factory.setAttribute("jdk.xml." + limit, "0");
        }
        factory.setURIResolver(modules);
        return Faults.compileOrExplain(factory, modules);
    }
}
