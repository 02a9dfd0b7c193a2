package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.mime.MediaType;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.sax.XHTMLContentHandler;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/** A parser that misbehaves as its document tells it to. If it survives, its text is its process id and folder. */
public final class FaultyParser implements Parser {
    private static final String TYPE = "application/x-latchkey-fault";

    /** The order is one of: behave, hang, hang PORT, exhaust, crash, recurse, chatter. */
    static RawContent told(String order) {
        return RawContent.of("", TYPE, ("\0\1\2\3\4\5" + order).getBytes(UTF_8));
    }

    @Override
    public Set<MediaType> getSupportedTypes(ParseContext context) {
        return Set.of(MediaType.parse(TYPE));
    }

    @Override
    public void parse(InputStream stream, ContentHandler handler, Metadata metadata, ParseContext context)
            throws IOException, SAXException {
        String[] order = new String(stream.readAllBytes(), UTF_8).trim().split(" ", -1);
        switch (order[0]) {
            case "hang" -> hang(order);
            case "exhaust" -> exhaust();
            case "crash" -> Runtime.getRuntime().halt(42);
            case "recurse" -> parse(told("recurse").open(), handler, metadata, context);
            case "chatter" -> System.out.print("[warning] \0 noise".repeat(50_000));
            default -> {}
        }
        XHTMLContentHandler xhtml = new XHTMLContentHandler(handler, metadata);
        xhtml.startDocument();
        xhtml.element("p", whereabouts());
        xhtml.endDocument();
    }

    private static String whereabouts() {
        return ProcessHandle.current().pid() + "\n" + System.getProperty("java.io.tmpdir");
    }

    /** Given a port, says there that the hang has begun. The connection then lasts as long as this process. */
    private static void hang(String[] order) throws IOException {
        Files.createTempFile("left", ".behind");
        try (Socket socket =
                order.length > 1 ? new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(order[1])) : null) {
            if (socket != null) {
                socket.getOutputStream().write((whereabouts() + "\n").getBytes(UTF_8));
            }
            while (true) {
                Thread.onSpinWait();
            }
        }
    }

    private static void exhaust() {
        List<byte[]> hoard = new ArrayList<>();
        while (hoard.size() < Integer.MAX_VALUE) {
            hoard.add(new byte[1 << 20]);
        }
    }
}
