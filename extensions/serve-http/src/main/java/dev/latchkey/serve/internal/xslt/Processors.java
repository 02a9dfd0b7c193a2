package dev.latchkey.serve.internal.xslt;

import javax.xml.transform.Templates;

/** Chooses the processor. XSLT 1.0 always goes to the JDK's, so that adding Saxon changes no page that worked without it. */
public final class Processors {
    private static final String ADD_SAXON = "add net.sf.saxon:Saxon-HE, version 12, to the class path";

    private Processors() {}

    public static Templates compile(Modules modules) throws StylesheetException {
        return hasSaxon() ? withSaxonAtHand(modules) : withoutSaxon(modules);
    }

    private static Templates withSaxonAtHand(Modules modules) throws StylesheetException {
        if (modules.declaresLaterVersion() || modules.laterConstruct().isPresent()) {
            return SaxonProcessor.compile(modules);
        }
        try {
            return JdkProcessor.compile(modules);
        } catch (StylesheetException e) {
            // The GSA ran the expressions of 2.0 whatever version a stylesheet declared.
            return SaxonProcessor.compile(modules);
        }
    }

    private static Templates withoutSaxon(Modules modules) throws StylesheetException {
        if (modules.laterConstruct().isPresent()) {
            throw new StylesheetException(modules.laterConstruct().get() + " is not XSLT 1.0. For 2.0, " + ADD_SAXON);
        }
        try {
            return JdkProcessor.compile(modules);
        } catch (StylesheetException e) {
            throw new StylesheetException(
                    e.getMessage() + " If it is XSLT 2.0, as those of the GSA 7 are, " + ADD_SAXON, e);
        }
    }

    private static boolean hasSaxon() {
        try {
            Class.forName("net.sf.saxon.Configuration", false, Processors.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
