package dev.latchkey.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.document.Section;
import dev.latchkey.extract.spi.Ocr;
import dev.latchkey.internal.Fingerprint;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** Adds to an extraction the words that only a file's pictures have. */
record Scans(Ocr ocr, ScanCache cache, ChildPool children, Limits limits) {
    /** A section with its text, and the page that it is on. */
    private record Part(int page, Section section, String text) {}

    /** The extraction that a task has given, with the text of its scanned pages. */
    Extraction complete(Extraction extraction, RawContent content, Url url, Task task)
            throws IOException, InterruptedException {
        Optional<ScanOrder> order = ScanOrder.toComplete(extraction, ocr);
        if (order.isEmpty()) {
            return extraction;
        }
        Task scan = task.toScan(extraction.mediaType(), order.get());
        return merge(extraction, cache.get(keyOf(content, order.get()), url, limits, () -> scan(content, scan)));
    }

    /** A file on which the scanner hangs or crashes keeps the text that it has, and is not tried again. */
    private Extraction scan(RawContent content, Task task) throws LocalFaultException, InterruptedException {
        try {
            return children.extract(content, task);
        } catch (ExtractionException e) {
            if (e.localFault().isPresent()) {
                throw e.localFault().get();
            }
            return Extraction.empty(task.format().mediaType()).withText(new FileText("", "", List.of()), true);
        }
    }

    private String keyOf(RawContent content, ScanOrder order) throws IOException {
        MessageDigest digest = Fingerprint.newDigest();
        digest.update(List.of(order, limits.textBytes(), limits.extractionMemoryBytes())
                .toString()
                .getBytes(UTF_8));
        try (InputStream bytes = content.open()) {
            bytes.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** Puts the scanned pages among the others. What is on no page, such as an attachment, stays after them all. */
    private Extraction merge(Extraction own, Extraction scanned) {
        boolean truncated = own.truncated() || scanned.truncated();
        if (scanned.text().isEmpty()) {
            return own.withText(new FileText(own.text(), own.unquotedText(), own.sections()), truncated);
        }
        List<Part> parts = partsOf(own);
        parts.addAll(partsOf(scanned));
        parts.sort(Comparator.comparingInt(Part::page));
        TextBuffer text = new TextBuffer();
        List<Section> sections = new ArrayList<>();
        for (Part part : parts) {
            int start = text.length() == 0 ? 0 : text.length() + 1;
            text.endBlock();
            text.appendLines(part.text().toCharArray(), 0, part.text().length(), limits.textBytes());
            if (start < text.length()) {
                sections.add(new Section(
                        start,
                        text.length(),
                        part.section().headings(),
                        part.section().place()));
            }
        }
        String whole = text.toString();
        String spellings = (own.unquotedText() + '\n' + scanned.unquotedText()).strip();
        return own.withText(
                new FileText(whole, spellings, Section.upTo(whole.length(), sections)),
                truncated || text.isTruncated());
    }

    private static List<Part> partsOf(Extraction extraction) {
        String text = extraction.text();
        List<Section> sections = extraction.sections().isEmpty() && !text.isEmpty()
                ? List.of(new Section(0, text.length(), List.of(), Optional.empty()))
                : extraction.sections();
        List<Part> parts = new ArrayList<>();
        for (Section section : sections) {
            int page = section.place().flatMap(ScanOrder::pageAt).orElse(Integer.MAX_VALUE);
            parts.add(new Part(page, section, text.substring(section.start(), section.end())));
        }
        return parts;
    }
}
