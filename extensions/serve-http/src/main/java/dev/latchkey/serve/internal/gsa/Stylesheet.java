package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.serve.internal.xslt.Modules;
import dev.latchkey.serve.internal.xslt.Processors;
import dev.latchkey.serve.internal.xslt.StylesheetException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.xml.transform.OutputKeys;
import javax.xml.transform.Templates;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;

/** A front end's XSLT. Thread-safe. */
public final class Stylesheet {
    /** Its scripts run, but as those of no site, so that a hole in it cannot act with a session of ours. */
    private static final String SANDBOX = "sandbox allow-scripts allow-forms allow-popups"
            + " allow-popups-to-escape-sandbox allow-downloads allow-top-navigation-by-user-activation";

    /** A browser reads any other as ASCII, and the bytes of some letters as markup. A link can choose the charset. */
    private static final Pattern KNOWN_TO_BROWSERS =
            Pattern.compile("UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d|KOI8-[RU]"
                    + "|Shift_JIS|windows-31j|EUC-JP|EUC-KR|GB2312|GBK|GB18030|Big5");

    private interface Loader {
        Modules load() throws StylesheetException;
    }

    private final Templates templates;

    private Stylesheet(Templates templates) {
        this.templates = templates;
    }

    /**
     * Loads a file, which may include those in or below its folder.
     *
     * @throws IllegalArgumentException with the line and cause, if it cannot be loaded
     */
    public static Stylesheet read(Path file) {
        return load(file.toString(), () -> Modules.read(file));
    }

    /**
     * Loads a text, such as one of an exported configuration. It can include only our stand-ins for an appliance's files.
     *
     * @throws IllegalArgumentException with the name, line and cause, if it cannot be loaded
     */
    public static Stylesheet parse(String name, String xslt) {
        return load(name, () -> Modules.parse(xslt));
    }

    private static Stylesheet load(String name, Loader loader) {
        try {
            return new Stylesheet(Processors.compile(loader.load()));
        } catch (StylesheetException e) {
            throw new IllegalArgumentException("Cannot read the stylesheet " + name + ": " + e.getMessage(), e);
        }
    }

    Reply apply(Node gsp, Charset asked) throws IOException {
        Charset charset = KNOWN_TO_BROWSERS.matcher(asked.name()).matches() ? asked : UTF_8;
        StockHoles.close(gsp);
        try {
            return write(gsp, templates.newTransformer(), "text/html", charset)
                    .with("Content-Security-Policy", SANDBOX);
        } catch (TransformerException e) {
            throw new IOException("The stylesheet failed: " + e.getMessage(), e);
        }
    }

    /** The XML itself. */
    static Reply none(Node gsp, Charset charset, boolean withDoctype) throws IOException {
        try {
            Transformer copy = TransformerFactory.newDefaultInstance().newTransformer();
            if (withDoctype) {
                copy.setOutputProperty(OutputKeys.DOCTYPE_SYSTEM, "google.dtd");
            }
            return write(gsp, copy, "text/xml", charset);
        } catch (TransformerException e) {
            throw new IOException("The results cannot be written: " + e.getMessage(), e);
        }
    }

    private static Reply write(Node gsp, Transformer transformer, String type, Charset charset)
            throws TransformerException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        transformer.setOutputProperty(OutputKeys.ENCODING, charset.name());
        transformer.transform(new DOMSource(gsp.element().getOwnerDocument()), new StreamResult(bytes));
        return Reply.of(type + "; charset=" + charset.name(), bytes.toByteArray());
    }
}
