package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.Deflater;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/** Copies a Strict Open XML file into the Transitional form, the only one that POI reads. For text, they differ in their namespaces. */
final class StrictOoxml {
    private static final String STRICT = "http://purl.oclc.org/ooxml/";
    private static final String TRANSITIONAL = "http://schemas.openxmlformats.org/";
    private static final int LONGEST_NAMESPACE = 200;

    private StrictOoxml() {}

    static void copyAsTransitional(Path strict, Path copy) throws IOException {
        try (ZipFile parts = ZipFile.builder().setPath(strict).get();
                ZipArchiveOutputStream out = new ZipArchiveOutputStream(copy)) {
            out.setLevel(Deflater.BEST_SPEED);
            for (ZipArchiveEntry part : Collections.list(parts.getEntries())) {
                if (part.getName().endsWith(".xml") || part.getName().endsWith(".rels")) {
                    out.putArchiveEntry(new ZipArchiveEntry(part.getName()));
                    try (InputStream xml = new BufferedInputStream(parts.getInputStream(part))) {
                        translate(xml, new BufferedOutputStream(out));
                    }
                    out.closeArchiveEntry();
                } else {
                    out.addRawArchiveEntry(part, parts.getRawInputStream(part));
                }
            }
        }
    }

    /** Goes from quotation mark to quotation mark, since all that changes is the values of attributes. */
    private static void translate(InputStream xml, OutputStream out) throws IOException {
        StringBuilder piece = new StringBuilder();
        String previous = "";
        for (int next = xml.read(); next >= 0; next = xml.read()) {
            if (next == '"' || next == '\'' || piece.length() > LONGEST_NAMESPACE) {
                String value = piece.toString();
                out.write(translated(value, previous).getBytes(ISO_8859_1));
                out.write(next);
                previous = value;
                piece.setLength(0);
            } else {
                piece.append((char) next);
            }
        }
        out.write(piece.toString().getBytes(ISO_8859_1));
        out.flush();
    }

    private static String translated(String value, String previous) {
        if (value.startsWith(STRICT)) {
            return TRANSITIONAL
                    + value.substring(STRICT.length())
                            .replaceFirst("/", "/2006/")
                            .replace("extendedProperties", "extended-properties")
                            .replace("customProperties", "custom-properties");
        }
        // A cell of the type "d" holds an ISO date, which POI would try to read as a number.
        return value.equals("d") && previous.endsWith(" t=") ? "str" : value;
    }
}
