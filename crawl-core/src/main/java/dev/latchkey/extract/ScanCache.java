package dev.latchkey.extract;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.latchkey.internal.Fingerprint;
import dev.latchkey.internal.TemporaryFolder;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps what OCR has found, so that the same bytes are scanned once. Each result is a file that is named for the bytes. Each URL has
 * a note that names its latest result, by which that can be erased. Only this account can read the files. Thread-safe.
 */
public final class ScanCache {
    private static final Logger LOG = LoggerFactory.getLogger(ScanCache.class);
    private static final String NOTE_ENDING = ".url";

    /** Scans the bytes. */
    interface Scan {
        Extraction run() throws LocalFaultException, InterruptedException;
    }

    private final Predicate<Url> isErased;

    /** The keys that some thread is working on. It is its own monitor. */
    private final Set<String> busy = new HashSet<>();

    private @Nullable Path folder;
    private @Nullable TemporaryFolder temporary;
    private boolean closed;

    private ScanCache(Optional<Path> folder, Predicate<Url> isErased) {
        this.folder = folder.orElse(null);
        this.isErased = isErased;
    }

    /**
     * A cache that creates its folder when it first needs it.
     *
     * @param folder empty for a temporary one, which goes when its extractor is closed
     * @param isErased the URLs whose text must be in no file
     */
    public static ScanCache in(Optional<Path> folder, Predicate<Url> isErased) {
        return new ScanCache(folder, isErased);
    }

    /** Deletes the results of erased URLs, whoever shares them, and all others but the latest of the URLs that are in use. */
    public synchronized void purge(Predicate<Url> isInUse) throws IOException {
        Set<String> kept = new HashSet<>();
        Set<String> erased = new HashSet<>();
        forEachFile(file -> {
            List<String> note = file.toString().endsWith(NOTE_ENDING) ? Files.readAllLines(file) : List.of();
            Optional<Url> url = note.size() == 2 ? Url.parse(note.get(1)) : Optional.empty();
            if (url.filter(isErased).isPresent()) {
                erased.add(note.get(0));
            } else if (url.filter(isInUse).isPresent()) {
                kept.addAll(List.of(note.get(0), String.valueOf(file.getFileName())));
            }
        });
        kept.removeAll(erased);
        forEachFile(file -> {
            if (!kept.contains(String.valueOf(file.getFileName()))) {
                Files.delete(file);
            }
        });
    }

    /** The result for a key. Of several threads that ask for it, one scans and the others wait. */
    Extraction get(String key, Url url, Limits limits, Scan scan) throws LocalFaultException, InterruptedException {
        synchronized (busy) {
            while (!busy.add(key)) {
                busy.wait();
            }
        }
        try {
            Optional<Extraction> known = read(key, limits);
            Extraction result = known.isPresent() ? known.get() : scan.run();
            keep(key, url, known.isPresent() ? Optional.empty() : Optional.of(result));
            return result;
        } finally {
            synchronized (busy) {
                busy.remove(key);
                busy.notifyAll();
            }
        }
    }

    synchronized void close() {
        closed = true;
        try {
            if (temporary != null) {
                temporary.close();
            }
        } catch (IOException e) {
            LOG.warn("Could not delete the temporary folder {}", folder, e);
        }
    }

    private synchronized Optional<Extraction> read(String key, Limits limits) {
        try {
            return folder == null
                    ? Optional.empty()
                    : Optional.of(ReplyFile.read(folder.resolve(key), limits).get());
        } catch (IOException | ExtractionException e) {
            // There is none, or a crash has left a part of one.
            return Optional.empty();
        }
    }

    /** The URL may have been erased, and the cache purged, while its file was scanned. */
    private synchronized void keep(String key, Url url, Optional<Extraction> fresh) throws LocalFaultException {
        try {
            if (closed || isErased.test(url)) {
                return;
            }
            replace(
                    Fingerprint.of(url.toString()) + NOTE_ENDING,
                    draft -> Files.write(draft, List.of(key, url.toString())));
            if (fresh.isPresent()) {
                replace(key, draft -> ReplyFile.write(draft, new Reply.Extracted(fresh.get())));
            }
        } catch (IOException | RuntimeException e) {
            throw new LocalFaultException("the text of a scan cannot be kept: " + e, e);
        }
    }

    private void replace(String name, IOConsumer<Path> write) throws IOException {
        if (folder == null) {
            temporary = TemporaryFolder.createIn(TemporaryFolder.defaultParent());
            folder = temporary.path().resolve("scans");
        }
        // A temporary file is private from the start.
        Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", "");
        try {
            write.accept(draft);
            Files.move(draft, folder.resolve(name), ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private void forEachFile(IOConsumer<Path> action) throws IOException {
        if (folder != null && Files.isDirectory(folder)) {
            try (Stream<Path> files = Files.list(folder)) {
                IOConsumer.forEach(files, action);
            }
        }
    }
}
