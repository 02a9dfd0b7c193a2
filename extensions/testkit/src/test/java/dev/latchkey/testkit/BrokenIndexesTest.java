package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.access.Access;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.util.Set;
import org.junit.jupiter.api.Test;

class BrokenIndexesTest {
    @Test
    void oneThatDropsAclsFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void put(Document document) throws IOException {
                super.put(document.toBuilder().access(Access.PUBLIC).build());
            }
        };

        assertThatThrownBy(contract::aHiddenDocumentLeavesNoTrace).hasMessageContaining("also sees");
    }

    @Test
    void oneThatNeverEmptiesAGroupFails() {
        SearchIndexContract contract = () -> new ForwardingIndex(LuceneIndex.inMemory()) {
            @Override
            public void putGroup(Principal group, Set<Principal> members) throws IOException {
                if (!members.isEmpty()) {
                    super.putGroup(group, members);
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
            public void put(Document document) throws IOException {
                super.put(document);
                commit();
            }
        };

        assertThatThrownBy(contract::givesBackADocumentAsItWasPutAndShowsItOnlyAfterACommit)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Optional.empty");
    }
}
