package dev.latchkey.serve.internal.xslt;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.SourceLocator;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;

/** Gathers a compiler's errors. Its exception tells only of the last, or of their number, while the first is the cause. */
final class Faults implements ErrorListener {
    private static final int MAX_SHOWN = 3;

    private final Modules modules;
    private final Set<String> messages = new LinkedHashSet<>();

    private Faults(Modules modules) {
        this.modules = modules;
    }

    static Templates compileOrExplain(TransformerFactory factory, Modules modules) throws StylesheetException {
        Faults faults = new Faults(modules);
        factory.setErrorListener(faults);
        try {
            return factory.newTemplates(modules.main());
        } catch (TransformerConfigurationException e) {
            if (faults.messages.isEmpty()) {
                faults.error(e);
            }
            throw new StylesheetException(
                    faults.messages.stream().limit(MAX_SHOWN).collect(Collectors.joining(" ")), e);
        }
    }

    @Override
    public void warning(TransformerException warning) {
        // The GSA's own stylesheets draw many, and nothing follows from them.
    }

    @Override
    public void error(TransformerException error) {
        SourceLocator locator = error.getLocator();
        String place = locator == null ? "" : modules.place(locator.getSystemId(), locator.getLineNumber());
        String message = String.valueOf(error.getMessage()).strip();
        messages.add(place + message + (message.endsWith(".") ? "" : "."));
    }

    @Override
    public void fatalError(TransformerException error) {
        error(error);
    }
}
