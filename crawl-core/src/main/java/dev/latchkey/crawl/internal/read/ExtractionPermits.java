package dev.latchkey.crawl.internal.read;

import dev.latchkey.event.EventListener;
import dev.latchkey.event.ExtractionEvent;
import dev.latchkey.event.internal.Events;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.ExtractionException.Reason;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.LocalFaultException;
import dev.latchkey.extract.RawContent;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/**
 * Lets only a few of the downloaded documents be worked on at once, which bounds the memory that their text takes. Files that go
 * to a child JVM have permits of their own, so that one that hangs holds up no web page.
 */
public final class ExtractionPermits {
    private final Extractor extractor;
    /** It is fair, so that work which needs all the permits gets its turn. */
    private final Semaphore inProcess = new Semaphore(Extractor.parallelism(), true);

    private final Semaphore inChild = new Semaphore(Extractor.parallelism());

    private final Semaphore ahead = new Semaphore(maxAhead());

    private final boolean appliesLicences;
    private final Events events;

    /** For an extractor, and an index that does or does not apply licences. */
    public ExtractionPermits(Extractor extractor, boolean appliesLicences, Events events) {
        this.events = events;
        this.appliesLicences = appliesLicences;
        this.extractor = extractor;
    }

    /** The permits for work in this JVM. */
    public Semaphore inProcess() {
        return inProcess;
    }

    /** How many texts all sources together may have extracted before their turn to be written. */
    public static int maxAhead() {
        return 2 * Extractor.parallelism();
    }

    /** The permits for those texts. Nobody may wait for one, since a source holds it for as long as it likes. */
    public Semaphore ahead() {
        return ahead;
    }

    /**
     * Extracts a body and uses the result, under one permit.
     *
     * @throws UnreadableException only if the document is at fault
     * @throws LocalFaultException if this machine is
     */
    public <T> T extract(Url url, RawContent body, Function<Extraction, T> use)
            throws IOException, InterruptedException {
        Semaphore permits = extractor.runsInProcess(body) ? inProcess : inChild;
        permits.acquire();
        try {
            Extraction extraction = extractAndTell(url, body);
            if (extraction.licence().isPresent() && !appliesLicences) {
                throw new UnreadableException(
                        Reason.RIGHTS_MANAGED,
                        extraction.mediaType(),
                        "it has a licence, which this index cannot apply");
            }
            return use.apply(extraction);
        } catch (ExtractionException e) {
            if (e.localFault().isPresent()) {
                throw e.localFault().get();
            }
            throw new UnreadableException(
                    e.reason(), body.mediaType(), "its text cannot be extracted: " + e.getMessage());
        } finally {
            permits.release();
        }
    }

    private Extraction extractAndTell(Url url, RawContent body)
            throws ExtractionException, IOException, InterruptedException {
        Events.Stopwatch stopwatch = events.startStopwatch();
        try {
            Extraction extraction = extractor.extract(body, url);
            events.tell(
                    EventListener::onExtraction,
                    new ExtractionEvent(url, extraction.mediaType(), stopwatch.elapsed(), Optional.empty()));
            return extraction;
        } catch (ExtractionException e) {
            events.tell(
                    EventListener::onExtraction,
                    new ExtractionEvent(url, body.mediaType(), stopwatch.elapsed(), Optional.of(e.reason())));
            throw e;
        }
    }
}
