package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.tika.config.ServiceLoader;
import org.apache.tika.config.TikaConfig;
import org.apache.tika.detect.DefaultDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.mime.MimeTypes;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.AutoDetectParserConfig;
import org.apache.tika.parser.DefaultParser;
import org.apache.tika.parser.EmptyParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.odf.OpenDocumentParser;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.apache.tika.parser.pkg.CompressorParserOptions;
import org.apache.tika.parser.txt.TXTParser;
import org.apache.tika.renderer.CompositeRenderer;
import org.xml.sax.SAXException;

/** Which of Tika's parsers run, and how. */
final class TikaParsers {
    /** Listed, because the host may have others on its class path that run programs or call services. */
    private static final Set<String> CHOSEN = Set.of(("OfficeParser OldExcelParser WordMLParser Word2006MLParser"
                    + " SpreadsheetMLParser RTFParser OneNoteParser JackcessParser ChmParser EMFParser WMFParser"
                    + " FlatOpenDocumentParser IWorkPackageParser PListParser WordPerfectParser QuattroProParser"
                    + " HwpV5Parser MIFParser IDMLParser DBFParser DWGParser DGN8Parser PRTParser"
                    + " EpubParser FictionBookParser XLZParser DcXMLParser JSoupParser"
                    + " TNEFParser OutlookPSTParser PSTMailItemParser PackageParser CompressorParser"
                    + " ImageParser JpegParser TiffParser WebPParser HeifParser PSDParser JXLParser BPGParser")
            .split(" "));

    /** Where one is missing, files would be indexed with no text and no error. */
    private static final List<String> OF_TWO_JARS = List.of(PDFParser.class.getName(), OfficeParser.class.getName());

    /** Otherwise a mail to a few thousand people is refused. The child's heap is the limit. */
    private static final MimeConfig ANY_HEADER = MimeConfig.custom()
            .setMaxLineLen(-1)
            .setMaxHeaderLen(-1)
            .setMaxHeaderCount(-1)
            .setMaxContentLen(-1)
            .build();

    private TikaParsers() {}

    static Parser create() {
        MimeTypes types = MimeTypes.getDefaultMimeTypes();
        EncodingDetector encodings = new AttachedEncoding(Optional.empty());
        OpenDocumentParser openDocument = new OpenDocumentParser();
        openDocument.setContentParser(new OpenDocumentContent());
        // Of two parsers for a type the later is used, so one that the host has registered wins over these five.
        AutoDetectParser parser = new AutoDetectParser(
                new DefaultDetector(types),
                new PdfFile(),
                new OfficeOpenXml(),
                openDocument,
                new ModernIWork(),
                new Mail(),
                new DefaultParser(
                        types.getMediaTypeRegistry(), new ChosenParsers(), encodings, new CompositeRenderer(List.of())),
                new TXTParser(encodings),
                new Mailbox());
        // Tika's own guards refuse a document where ours cut it.
        AutoDetectParserConfig guards = new AutoDetectParserConfig();
        guards.setOutputThreshold(Long.MAX_VALUE);
        guards.setMaximumDepth(Integer.MAX_VALUE);
        guards.setMaximumPackageEntryDepth(Integer.MAX_VALUE);
        parser.setAutoDetectParserConfig(guards);
        return parser;
    }

    /** What parsers consult for detection. Without it, they set up every parser on the class path, chosen or not. */
    static TikaConfig configuration() throws IOException {
        String noParsers = "<properties><parsers><parser class='%s'/></parsers></properties>"
                .formatted(EmptyParser.class.getName());
        try {
            return new TikaConfig(new ByteArrayInputStream(noParsers.getBytes(UTF_8)));
        } catch (TikaException | SAXException e) {
            throw new IOException("Tika cannot be set up", e);
        }
    }

    static ParseContext newContext(TikaConfig configuration, FileBody body, Hints hints) {
        PDFParserConfig pdf = new PDFParserConfig();
        pdf.setOcrStrategy(PDFParserConfig.OCR_STRATEGY.NO_OCR);
        OfficeParserConfig office = new OfficeParserConfig();
        // These stream, where the others hold the whole document as a tree.
        office.setUseSAXDocxExtractor(true);
        office.setUseSAXPptxExtractor(true);
        office.setIncludeSlideMasterContent(false);
        office.setWriteSelectHeadersInBody(false);
        ParseContext context = new ParseContext();
        context.set(FileBody.class, body);
        context.set(EncodingDetector.class, new AttachedEncoding(hints.charset()));
        context.set(TikaConfig.class, configuration);
        // Given a real parser here, the mail parser reads bodies itself and forgets their declared charsets.
        context.set(Parser.class, EmptyParser.INSTANCE);
        // Otherwise only the first part is read of a file that was appended to, or compressed in parallel.
        context.set(CompressorParserOptions.class, metadata -> true);
        context.set(MimeConfig.class, ANY_HEADER);
        context.set(PDFParserConfig.class, pdf);
        context.set(OfficeParserConfig.class, office);
        return context;
    }

    /** Finds the chosen parsers, and those that the host wrote and registered itself. */
    private static final class ChosenParsers extends ServiceLoader {
        @Override
        protected <T> List<String> identifyStaticServiceProviders(Class<T> service) {
            List<String> registered = super.identifyStaticServiceProviders(service);
            if (service == Parser.class && !registered.containsAll(OF_TWO_JARS)) {
                throw new IllegalStateException(
                        "Tika's parsers are not all registered. A shaded jar must merge the files in META-INF/services");
            }
            return registered.stream()
                    .filter(name -> !name.startsWith("org.apache.tika.")
                            || CHOSEN.contains(name.substring(name.lastIndexOf('.') + 1)))
                    .toList();
        }
    }
}
