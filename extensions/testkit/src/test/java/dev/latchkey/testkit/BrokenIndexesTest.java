package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.document.Document;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class BrokenIndexesTest {
    @Test
    void oneThatDropsAclsFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void write(IndexChange change) throws IOException {
                super.write(change instanceof IndexChange.PutDocument put ? madePublic(put) : change);
            }
        };

        assertThatThrownBy(contract::aHiddenDocumentLeavesNoTrace).hasMessageContaining("also sees");
    }

    @Test
    void oneThatNeverEmptiesAGroupFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void write(IndexChange change) throws IOException {
                if (!(change instanceof IndexChange.PutGroup put
                        && put.members().isEmpty())) {
                    super.write(change);
                }
            }
        };

        assertThatThrownBy(contract::aChangeToAFolderOrAGroupHoldsInTheNextSearch)
                .hasMessageContaining("also sees");
    }

    @Test
    void oneThatShowsChangesBeforeTheirCommitFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void write(IndexChange change) throws IOException {
                super.write(change);
                commit();
            }
        };

        assertThatThrownBy(contract::givesBackADocumentAsItWasPutAndShowsItOnlyAfterACommit)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Optional.empty");
    }

    @Test
    void oneThatLetsEveryGroupGrantEverywhereFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void write(IndexChange change) throws IOException {
                super.write(
                        change instanceof IndexChange.PutGroup put
                                ? new IndexChange.PutGroup(
                                        StoredGroup.ofHost(put.group().group()), put.members())
                                : change);
            }
        };

        assertThatThrownBy(contract::aConnectorsGroupGrantsOnlyOnItsOwnDocumentsUntilItIsMadeGlobal)
                .hasMessageContaining("what user ann finds");
    }

    private static IndexChange madePublic(IndexChange.PutDocument put) {
        Document document =
                put.document().indexed().toBuilder().access(Access.PUBLIC).build();
        return new IndexChange.PutDocument(put.source(), StoredDocument.of(document), put.notes(), put.displaces());
    }
}
