package dev.latchkey.serve.internal.xslt;

import dev.latchkey.serve.internal.web.Resources;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javax.xml.transform.TransformerException;
import javax.xml.transform.URIResolver;
import javax.xml.transform.stream.StreamSource;
import org.jspecify.annotations.Nullable;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;

/**
 * A stylesheet and all that it includes, held in memory. These are the only documents that a processor is given, whether it is
 * compiling or running. Thread-safe once loaded.
 */
public final class Modules implements URIResolver {
    /** An appliance had these beside each stylesheet. */
    private static final Set<String> STAND_INS = Set.of("customer-onebox.xsl", "expertsearch.xsl");

    private final URI main;
    private final Optional<Path> folder;
    private final Map<URI, Supplier<StreamSource>> texts = new HashMap<>();
    private boolean declaresLaterVersion;
    private Optional<String> laterConstruct = Optional.empty();

    private Modules(URI main, Optional<Path> folder) {
        this.main = main;
        this.folder = folder;
    }

    public static Modules read(Path file) throws StylesheetException {
        Path absolute = file.toAbsolutePath().normalize();
        Modules modules = new Modules(absolute.toUri(), Optional.ofNullable(absolute.getParent()));
        try {
            modules.add(modules.main, sourceOf(Files.readAllBytes(file)));
        } catch (IOException e) {
            throw new StylesheetException(e.toString(), e);
        }
        return modules;
    }

    public static Modules parse(String xslt) throws StylesheetException {
        String text = xslt.startsWith("\uFEFF") ? xslt.substring(1) : xslt;
        Modules modules = new Modules(URI.create("latchkey:/stylesheet.xsl"), Optional.empty());
        modules.add(modules.main, () -> new StreamSource(new StringReader(text)));
        return modules;
    }

    /** Never answers null, on which a processor would open the address itself. */
    @Override
    public StreamSource resolve(String href, @Nullable String base) throws TransformerException {
        try {
            URI address = addressOf(href, base == null ? main : new URI(base));
            if (texts.containsKey(address)) {
                return open(address);
            }
        } catch (URISyntaxException e) {
            throw new TransformerException(href + " is not an address", e);
        }
        throw new TransformerException("A stylesheet can read only itself and its includes, and not " + href);
    }

    StreamSource main() {
        return open(main);
    }

    /** Whether any module says that it is later than XSLT 1.0. Many that say 1.0 are not. */
    boolean declaresLaterVersion() {
        return declaresLaterVersion;
    }

    /** The first element or attribute that XSLT 1.0 lacks, with its place. */
    Optional<String> laterConstruct() {
        return laterConstruct;
    }

    /** The start of a message about a line, which names the module unless it is the main one. */
    String place(@Nullable String systemId, int line) {
        String mainName = fileNameOf(main.toString());
        String name = systemId == null ? mainName : fileNameOf(systemId);
        String module = name.equals(mainName) ? "" : name + ", ";
        return line > 0 ? module + "line " + line + ": " : module;
    }

    private void add(URI address, Supplier<StreamSource> text) throws StylesheetException {
        texts.put(address, text);
        Outline outline = outlineOf(address);
        declaresLaterVersion |= outline.declaresLaterVersion();
        laterConstruct = laterConstruct.or(() ->
                outline.laterConstruct().map(found -> place(address.toString(), found.line()) + found.text()));
        for (Outline.Mention include : outline.includes()) {
            try {
                URI included = addressOf(include.text(), address);
                if (!texts.containsKey(included)) {
                    add(included, sourceOf(bytesAt(included)));
                }
            } catch (IOException | URISyntaxException e) {
                throw new StylesheetException(
                        place(address.toString(), include.line()) + "cannot include " + include.text() + ": "
                                + e.getMessage(),
                        e);
            }
        }
    }

    private Outline outlineOf(URI address) throws StylesheetException {
        try {
            return Outline.of(open(address));
        } catch (SAXException | IOException e) {
            int line = e instanceof SAXParseException fault ? fault.getLineNumber() : 0;
            throw new StylesheetException(place(address.toString(), line) + e.getMessage(), e);
        }
    }

    /** The host's own file wins over a stand-in. */
    private byte[] bytesAt(URI address) throws IOException {
        Optional<Path> file = fileInFolder(address);
        String name = fileNameOf(address.toString());
        if (file.isPresent()) {
            return Files.readAllBytes(file.get());
        }
        if (STAND_INS.contains(name)) {
            return Resources.read("frontend/" + name);
        }
        throw new IOException(
                folder.isPresent()
                        ? "there is no such file in or below the stylesheet's folder"
                        : "only customer-onebox.xsl and expertsearch.xsl are supplied");
    }

    /** Real paths are compared, so that a symbolic link cannot lead out of the folder. */
    private Optional<Path> fileInFolder(URI address) throws IOException {
        boolean isLocal = "file".equals(address.getScheme())
                && !address.isOpaque()
                && Objects.equals(address.getAuthority(), main.getAuthority())
                && address.getQuery() == null
                && address.getFragment() == null;
        if (folder.isEmpty() || !isLocal || !Files.isRegularFile(Path.of(address))) {
            return Optional.empty();
        }
        Path file = Path.of(address).toRealPath();
        return file.startsWith(folder.get().toRealPath()) ? Optional.of(file) : Optional.empty();
    }

    private StreamSource open(URI address) {
        StreamSource source = Objects.requireNonNull(texts.get(address)).get();
        source.setSystemId(address.toString());
        return source;
    }

    private static Supplier<StreamSource> sourceOf(byte[] bytes) {
        return () -> new StreamSource(new ByteArrayInputStream(bytes));
    }

    /** An empty reference names the module itself, which {@link URI#resolve} takes for its folder. */
    private static URI addressOf(String href, URI base) throws URISyntaxException {
        URI address = href.isEmpty() ? base : base.resolve(new URI(href.replace(" ", "%20")));
        return new URI(address.normalize().toASCIIString());
    }

    private static String fileNameOf(String address) {
        return address.substring(address.lastIndexOf('/') + 1);
    }
}
