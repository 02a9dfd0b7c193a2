package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.extract.spi.PageScanner;
import dev.latchkey.extract.spi.ScanJob;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;

/** Carries out a {@link ScanOrder}. It runs only in a child JVM. */
final class ChildScan implements ScanJob {
    private final Request request;
    private final ScanOrder order;
    private final int maxCharacters;
    private final Workspace workspace;
    private final TextBuffer text = new TextBuffer();
    private final Outline outline = new Outline();
    private boolean truncated;

    private ChildScan(Request request, ScanOrder order, Limits limits, Workspace workspace) {
        this.request = request;
        this.order = order;
        this.maxCharacters = limits.textBytes();
        this.workspace = workspace;
    }

    /** The text of the pages that could be scanned, with a section for each. */
    static Reply answer(Request request, ScanOrder order, Limits limits, Workspace workspace)
            throws LocalFaultException, InterruptedException {
        ChildScan scan = new ChildScan(request, order, limits, workspace);
        try {
            newScanner(order).scan(scan, order.settings());
        } catch (LocalFaultException e) {
            return new Reply.Refused(Reason.LOCAL_FAULT, String.valueOf(e.getMessage()));
        } catch (IOException | RuntimeException e) {
            workspace.checkWritable();
            scan.markTruncated();
        } catch (ReflectiveOperationException | LinkageError e) {
            // Such as a JVM that lacks the libraries to draw with.
            return new Reply.Refused(Reason.LOCAL_FAULT, "OCR cannot run in the extraction JVM: " + e);
        }
        return new Reply.Extracted(scan.toExtraction());
    }

    @Override
    public Path file() {
        return request.file();
    }

    @Override
    public String mediaType() {
        return request.format().mediaType();
    }

    @Override
    public Optional<String> password() {
        return request.task().password();
    }

    @Override
    public boolean wants(int page) {
        return order.wants(page) && !text.isTruncated();
    }

    @Override
    public void addPage(int page, String words) {
        text.endBlock();
        outline.place(text.length(), Optional.of(Place.page(page)));
        text.appendLines(words.toCharArray(), 0, words.length(), maxCharacters);
    }

    @Override
    public void markTruncated() {
        truncated = true;
    }

    @Override
    public OptionalInt run(ProcessBuilder program, Duration timeLimit) throws IOException, InterruptedException {
        return ChildProgram.run(program, timeLimit, workspace);
    }

    @Override
    public IOException localFault(String message) {
        return new LocalFaultException(message);
    }

    private Extraction toExtraction() {
        String pages = text.toString();
        BitSet typeset = new BitSet();
        typeset.set(0, pages.length());
        return Extraction.empty(mediaType())
                .withText(
                        LineEndHyphens.mend(pages, typeset, outline.sectionsOf(pages), maxCharacters),
                        truncated || text.isTruncated());
    }

    private static PageScanner newScanner(ScanOrder order) throws ReflectiveOperationException {
        return Class.forName(order.scanner())
                .asSubclass(PageScanner.class)
                .getConstructor()
                .newInstance();
    }
}
