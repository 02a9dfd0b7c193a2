package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.sharepoint.Site.MoveEntry;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Ann reads the library, and Bob the board's. */
class MovesAndCopiesTest extends OnASite {
    private final Thing board = site.add(Thing.Kind.LIBRARY, site.top, "Board");

    @BeforeEach
    void letOnlyBobReadTheBoards() {
        site.grant(board, bob, Site.READ);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatMovesToAnotherLibraryHasOnlyItsNewReaders(MoveEntry entry) {
        site.moveEntry = entry;
        Thing first = site.item(library, "a.txt", "apples");
        Thing stays = site.item(library, "b.txt", "pears");
        sync();
        Thing last = site.item(library, "c.txt", "plums");
        sync();

        site.move(first, board);
        site.move(last, board);
        sync();

        assertFinds(ANN, stays);
        assertFinds(BOB, first, last);
        assertThat(indexed()).isEqualTo(3);
    }

    @ParameterizedTest
    @EnumSource
    void aFolderThatMovesToAnotherLibraryTakesAllThatItHolds(MoveEntry entry) {
        site.moveEntry = entry;
        Thing folder = folder(library, "Pay");
        Thing file = site.item(folder(folder, "Old"), "a.txt", "apples");
        sync();

        site.move(folder, board);
        sync();

        assertFinds(ANN);
        assertFinds(BOB, file);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatMovesWithinItsLibraryHasTheReadersOfItsNewFolder(MoveEntry entry) {
        site.moveEntry = entry;
        Thing folder = folder(library, "Pay");
        site.grant(folder, bob, Site.READ);
        Thing file = site.item(library, "a.txt", "apples");
        sync();

        site.move(file, folder);
        sync();

        assertFinds(ANN);
        assertFinds(BOB, file);
    }

    @ParameterizedTest
    @EnumSource
    void filesThatMoveToAndFromALibraryThatIsNotCrawledGoAndCome(MoveEntry entry) {
        site.moveEntry = entry;
        board.noCrawl = true;
        Thing leaves = site.item(library, "a.txt", "apples");
        Thing arrives = site.item(board, "b.txt", "pears");
        sync();

        site.move(leaves, board);
        site.move(arrives, library);
        sync();

        assertFinds(ANN, arrives);
    }

    @ParameterizedTest
    @EnumSource
    void aFileThatMovesWhileItsPageIsCutShortIsNotLeftBehind(MoveEntry entry) {
        site.moveEntry = entry;
        Thing file = site.item(library, "a.txt", "apples");
        Thing stopper = site.item(library, "b.txt", "pears");
        server.refuse("items(" + stopper.id + ")/File", 429);
        assertThat(attempt().failure()).isPresent();

        server.recover();
        site.move(file, board);
        site.move(stopper, board);
        sync();

        assertFinds(ANN);
        assertFinds(BOB, file, stopper);
    }

    @Test
    void aCopiedFolderIsFoundWithAllThatItHolds() {
        Thing folder = folder(library, "Pay");
        site.item(folder(folder, "Old"), "a.txt", "apples");
        sync();

        Thing copy = site.copy(folder, board, "Pay");
        sync();

        assertFinds(BOB, copy.children.get(0).children.get(0));
    }

    @Test
    void whatACopyBringsAfterItWasLoggedIsFoundWithoutListingTheRest() {
        Thing file = site.item(library, "a.txt", "apples");
        Thing copy = site.copy(folder(library, "Pay"), board, "Pay");
        sync();

        Thing late = site.copySilently(file, copy);
        sync();

        assertFinds(BOB, late);
        assertThat(server.requests)
                .filteredOn(request -> request.contains("/items?"))
                .singleElement()
                .asString()
                .endsWith("p_ID=" + copy.id);
    }
}
