package dev.latchkey.serve.internal.xslt;

import java.util.Properties;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Templates;
import net.sf.saxon.Configuration;
import net.sf.saxon.TransformerFactoryImpl;
import net.sf.saxon.lib.Logger;
import net.sf.saxon.lib.SaxonOutputKeys;
import net.sf.saxon.lib.SerializerFactory;
import net.sf.saxon.serialize.Emitter;
import net.sf.saxon.serialize.HTML40Emitter;
import org.slf4j.LoggerFactory;

/** XSLT 2.0, by Saxon. Nothing may load this class unless Saxon is on the class path. */
final class SaxonProcessor {
    private SaxonProcessor() {}

    static Templates compile(Modules modules) throws StylesheetException {
        Configuration configuration = ConfinedConfiguration.reading(modules);
        configuration.setLogger(new DebugLog());
        configuration.setSerializerFactory(new Serializers(configuration));
        return Faults.compileOrExplain(new TransformerFactoryImpl(configuration), modules);
    }

    /** Saxon would write to the standard error stream, and what a stylesheet says there may quote a secure document. */
    private static final class DebugLog extends Logger {
        @Override
        public void println(String message, int severity) {
            LoggerFactory.getLogger(SaxonProcessor.class).debug("{}", message);
        }
    }

    /** Writes HTML 4, as XSLT 2.0 does, unless a stylesheet asks for 5. The doctype that Saxon would add changes a page's layout. */
    private static final class Serializers extends SerializerFactory {
        Serializers(Configuration configuration) {
            super(configuration);
        }

        @Override
        protected Emitter newHTMLEmitter(Properties output) {
            boolean statesVersion = output.getProperty(SaxonOutputKeys.HTML_VERSION) != null
                    || output.getProperty(OutputKeys.VERSION) != null;
            return statesVersion && SaxonOutputKeys.isHtmlVersion5(output)
                    ? super.newHTMLEmitter(output)
                    : new LenientHtml4();
        }
    }

    /** Otherwise one control character in one document fails every page that lists it. */
    private static final class LenientHtml4 extends HTML40Emitter {
        @Override
        protected boolean rejectControlCharacters() {
            return false;
        }
    }
}
