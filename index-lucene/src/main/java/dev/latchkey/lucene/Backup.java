package dev.latchkey.lucene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.IOConsumer;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;

/** Copies an index's latest commit, with its vectors. A backup that fails leaves nothing behind, and removes nothing else. */
final class Backup {
    private Backup() {}

    /** The vectors go beside the folder for the records. They are copied first, since that folder says that a backup is whole. */
    static void make(Path folder, LuceneWriter records, Optional<VectorWriter> vectors) throws IOException {
        Path vectorFolder = folder.resolveSibling(VectorFolder.NAME);
        if (vectors.isPresent()) {
            copyInto(vectorFolder, vectors.get()::copyTo);
        }
        boolean finished = false;
        try {
            copyInto(folder, records::copyTo);
            finished = true;
        } finally {
            if (!finished && vectors.isPresent()) {
                IOUtils.rm(vectorFolder);
            }
        }
    }

    /** Verifies each copy by its checksum. */
    static void copyVerified(Directory source, Collection<String> files, Directory target) throws IOException {
        try {
            for (String file : files) {
                target.copyFrom(source, file, file, IOContext.READONCE);
                target.sync(List.of(file));
                try (IndexInput copy = target.openInput(file, IOContext.READ)) {
                    CodecUtil.checksumEntireFile(copy);
                }
            }
            target.syncMetaData();
        } catch (CorruptIndexException | NoSuchFileException e) {
            throw new DamagedIndexException(e);
        }
    }

    /** Half a copy under its own name would open as an empty index. */
    private static void copyInto(Path folder, IOConsumer<Directory> copy) throws IOException {
        Path unfinished = Files.createTempDirectory(folder.getParent(), "unfinished");
        try {
            try (Directory target = new UninterruptedDirectory(unfinished)) {
                Uninterrupted.runOnOwnThread(() -> copy.accept(target));
            }
            Files.move(unfinished, folder, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            IOUtils.rm(unfinished);
        }
    }
}
