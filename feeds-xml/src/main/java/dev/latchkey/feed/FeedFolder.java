package dev.latchkey.feed;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.PassReport;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The intake's files: {@code ID.json} for each feed, and {@code ID.feed} until it is applied. A feed is accepted once its JSON
 * exists. Each file is written under another name, forced to the disk, and renamed.
 */
final class FeedFolder implements Closeable {
    private static final int FORMAT = 2;
    private static final JsonMapper JSON = new JsonMapper();

    /** With a ticket, the feed has been applied but for some content, and the result is what has come of it so far. */
    record Stored(
            int format,
            String source,
            FeedHeader.Type type,
            boolean removal,
            long received,
            @Nullable Result result,
            @Nullable String ticket) {}

    record Result(
            long accepted,
            long rejected,
            long indexed,
            long unchanged,
            long removed,
            long truncated,
            List<PassReport.Rejection> rejections,
            @Nullable String failure) {}

    /** A feed whose content waits in part. */
    record Resumable(String ticket, PassReport soFar) {}

    /** A stored feed. */
    record Entry(FeedStatus status, Optional<Resumable> resumable) {}

    private final Path folder;
    private final FolderLock lock;

    FeedFolder(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.lock = FolderLock.on(folder);
    }

    /** All that is stored, in order. What a crash has left half-done is deleted. */
    List<Entry> load() throws IOException {
        List<Entry> all = new ArrayList<>();
        for (Path file : files("\\d{19}\\.json")) {
            all.add(read(file));
        }
        Set<Path> waiting = all.stream()
                .map(Entry::status)
                .filter(feed -> feed.report().isEmpty())
                .map(feed -> fileOf(feed.id(), "feed"))
                .collect(Collectors.toSet());
        for (Path file : files("\\d{19}\\.feed|draft\\d+\\.tmp")) {
            if (!waiting.contains(file)) {
                Files.delete(file);
            }
        }
        return all;
    }

    /** A temporary file is one that only this account can read. */
    Path draft(InputStream bytes) throws IOException {
        Path draft = Files.createTempFile(folder, "draft", ".tmp");
        try (FileChannel file = FileChannel.open(draft, WRITE)) {
            bytes.transferTo(Channels.newOutputStream(file));
            file.force(true);
            return draft;
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(draft);
            throw e;
        }
    }

    void add(FeedStatus feed, Path draft) throws IOException {
        Files.move(draft, fileOf(feed.id(), "feed"), ATOMIC_MOVE);
        save(feed, Optional.empty(), null);
    }

    InputStream open(FeedStatus feed) throws IOException {
        return Files.newInputStream(fileOf(feed.id(), "feed"));
    }

    void suspend(FeedStatus feed, Resumable resumable) throws IOException {
        save(feed, Optional.of(resumable.soFar()), resumable.ticket());
    }

    void end(FeedStatus feed) throws IOException {
        save(feed, feed.report(), null);
        Files.deleteIfExists(fileOf(feed.id(), "feed"));
    }

    void forget(FeedStatus feed) throws IOException {
        Files.deleteIfExists(fileOf(feed.id(), "json"));
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }

    private void save(FeedStatus feed, Optional<PassReport> outcome, @Nullable String ticket) throws IOException {
        Optional<Result> result = outcome.map(report -> new Result(
                report.accepted(),
                report.rejected(),
                report.indexed(),
                report.unchanged(),
                report.removed(),
                report.truncated(),
                report.rejections(),
                report.failure().orElse(null)));
        Stored stored = new Stored(
                FORMAT,
                feed.header().source(),
                feed.header().type(),
                feed.isRemoval(),
                feed.received().toEpochMilli(),
                result.orElse(null),
                ticket);
        Files.move(
                draft(new ByteArrayInputStream(JSON.writeValueAsBytes(stored))),
                fileOf(feed.id(), "json"),
                ATOMIC_MOVE);
        // Windows cannot open a folder, and needs no more for a rename to last.
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel names = FileChannel.open(folder, READ)) {
                names.force(true);
            }
        }
    }

    private static Entry read(Path file) throws IOException {
        int format = JSON.readTree(file.toFile()).path("format").asInt();
        if (format < 1 || format > FORMAT) {
            throw new IOException(file + " has format version " + format + ", and this release reads 1 to " + FORMAT);
        }
        Stored stored = JSON.readValue(file.toFile(), Stored.class);
        FeedStatus feed = new FeedStatus(
                Long.parseLong(String.valueOf(file.getFileName()).replace(".json", "")),
                new FeedHeader(stored.source(), stored.type()),
                stored.removal(),
                Instant.ofEpochMilli(stored.received()),
                FeedStatus.State.ACCEPTED,
                Optional.empty());
        Result result = stored.result();
        if (result == null) {
            return new Entry(feed, Optional.empty());
        }
        PassReport report = new PassReport(
                result.accepted(),
                result.rejected(),
                result.indexed(),
                result.unchanged(),
                result.removed(),
                result.truncated(),
                result.rejections(),
                Optional.ofNullable(result.failure()));
        String ticket = stored.ticket();
        return ticket == null
                ? new Entry(feed.ended(report), Optional.empty())
                : new Entry(feed, Optional.of(new Resumable(ticket, report)));
    }

    private List<Path> files(String names) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(names))
                    .sorted()
                    .toList();
        }
    }

    private Path fileOf(long id, String extension) {
        return folder.resolve(String.format(Locale.ROOT, "%019d.%s", id, extension));
    }
}
