package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.source.Change;
import dev.latchkey.source.Emitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The log names only where a file has arrived, so the connector has to find out which ID has left Ann's library. */
class UnusedIdsTest extends OnASite {
    private final Thing board = site.add(Thing.Kind.LIBRARY, site.top, "Board");
    private final List<String> deletedInLibrary = new ArrayList<>();
    private volatile UnaryOperator<String> stored = checkpoint -> checkpoint;

    @BeforeEach
    void watchDeletions() {
        site.moveEntry = Site.MoveEntry.INTO;
        site.grant(board, bob, Site.READ);
        connect((checkpoint, out) -> server.connector().build().traverse(checkpoint, watching(out)));
    }

    @Test
    void aMoveDeletesNoIdThatWasNeverIndexed() {
        Thing moves = site.item(library, "a.txt", "apples");
        site.skipIds(50_000);
        Thing stays = site.item(library, "b.txt", "pears");
        sync();

        assertMovingDeletesOnly(moves);
        assertFinds(ANN, stays);
    }

    @Test
    void aMoveDeletesNoIdAgainEvenAfterAFullPass() {
        Thing deleted = site.item(library, "a.txt", "apples");
        Thing first = site.item(library, "b.txt", "pears");
        Thing second = site.item(library, "c.txt", "plums");
        sync();
        site.delete(deleted);
        sync();

        assertMovingDeletesOnly(first);
        syncFully();
        assertMovingDeletesOnly(second);
    }

    @Test
    void aFileThatIsRestoredWithItsFolderAndThenMovesIsNotLeftBehind() {
        Thing folder = folder(library, "Pay");
        Thing file = site.item(folder, "a.txt", "apples");
        Thing other = site.item(library, "b.txt", "pears");
        sync();
        site.delete(folder);
        site.move(other, board);
        sync();
        site.restore(folder);
        sync();
        assertFinds(ANN, file);

        assertMovingDeletesOnly(file);
        assertFinds(ANN);
    }

    @Test
    void aFullPassDeletesNoUnusedIdOfAListThatIsNoLongerCrawled() {
        Thing edited = site.item(library, "a.txt", "apples");
        site.skipIds(100);
        site.item(library, "b.txt", "pears");
        sync();

        site.edit(edited, "plums", Thing.State.PUBLISHED);
        site.update(library, marked -> marked.noCrawl = true);
        syncFully();

        assertThat(deletedInLibrary).hasSize(2);
        assertThat(indexed()).isZero();
    }

    @Test
    void aCheckpointThatNamesNoIdsCostsOneDeletionOfTheUnusedOnes() {
        Thing first = site.item(library, "a.txt", "apples");
        site.skipIds(10);
        Thing second = site.item(library, "b.txt", "pears");
        stored = checkpoint -> checkpoint.replace("\"indexedIds\"", "\"unknown\"");
        sync();
        stored = checkpoint -> checkpoint;

        site.move(first, board);
        sync();
        assertFinds(ANN, second);

        assertMovingDeletesOnly(second);
    }

    private void assertMovingDeletesOnly(Thing file) {
        String key = server.keyOf(file);
        deletedInLibrary.clear();
        site.move(file, board);
        sync();
        assertThat(deletedInLibrary.size()).as("deletions").isOne();
        assertThat(deletedInLibrary).containsExactly(key);
    }

    private Emitter watching(Emitter out) {
        return new Emitter() {
            @Override
            public void emit(Change change) throws IOException {
                out.emit(change);
            }

            @Override
            public void delete(String url) throws IOException {
                if (url.contains(library.guid.toString()) && !url.contains("attachments")) {
                    deletedInLibrary.add(url);
                }
                out.delete(url);
            }

            @Override
            public void checkpoint(String checkpoint) throws IOException {
                out.checkpoint(stored.apply(checkpoint));
            }

            @Override
            public Optional<String> lastCheckpoint() {
                return out.lastCheckpoint();
            }

            @Override
            public void afterDeletions(Ending ending) throws IOException {
                out.afterDeletions(ending);
            }
        };
    }
}
