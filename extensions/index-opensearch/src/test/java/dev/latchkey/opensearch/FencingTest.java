package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FencingTest extends SimulatorFixture {
    private static final Source WIKI = Source.connector("wiki");
    private static final Acl FOR_ANN = Acl.builder().permitUsers("ann").build();
    private static final Acl FOR_BOB = Acl.builder().permitUsers("bob").build();
    private static final Principal STAFF = Principal.group("Staff");

    @Test
    void aTokenOnOnePartDoesNotFenceAnother() throws IOException {
        OpenSearchIndex index = openPatient();

        index.at(9).write(new IndexChange.PutCrawlOrder(WIKI, url("a"), Notes.NONE));
        index.at(9).removeAcl(url("a"));
        index.at(2).put(page("a"));
        index.at(2).write(new IndexChange.PutAcl(WIKI, url("a"), FOR_ANN));
        index.at(2).putAcl(url("a"), FOR_BOB);

        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_ANN);
    }

    @Test
    void aSourcesAclThatArrivesLateStandsBehindTheHostsLaterOne() throws IOException {
        OpenSearchIndex index = openPatient();
        index.put(page("a"));

        index.at(5).putAcl(url("a"), FOR_BOB);
        index.at(4).write(new IndexChange.PutAcl(WIKI, url("a"), FOR_ANN));
        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_BOB);

        index.at(6).removeAcl(url("a"));
        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_ANN);
    }

    @Test
    void aSourcesAclThatArrivesLateStandsBehindAnotherSourcesLaterOne() throws IOException {
        OpenSearchIndex index = openPatient();
        Source feed = Source.feed("acls");
        index.put(page("a"));

        index.at(5).write(new IndexChange.PutAcl(feed, url("a"), FOR_BOB));
        index.at(4).write(new IndexChange.PutAcl(WIKI, url("a"), FOR_ANN));
        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_BOB);

        index.at(6).write(new IndexChange.RemoveAcl(feed, url("a")));
        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_ANN);
    }

    @Test
    void aDocumentDoesNotDisplaceAnAclThatIsLaterThanItself() throws IOException {
        OpenSearchIndex index = openPatient();

        index.at(5).putAcl(url("a"), FOR_BOB);
        index.at(4).put(page("a").toBuilder().access(FOR_ANN).build());

        assertThat(index.get(url("a")).map(Document::access)).contains(FOR_BOB);
    }

    @Test
    void aDocumentFromBeforeAnErasureStaysOutOnceTheUrlIsAllowedAgain() throws IOException {
        OpenSearchIndex index = openPatient();

        index.at(5).write(new IndexChange.Erase(url("a")));
        index.at(6).write(new IndexChange.Remove(url("a"), Part.ERASURE));
        index.at(4).put(page("a"));

        assertThat(index.get(url("a"))).isEmpty();
        assertThat(cluster.storedUrls()).isEmpty();
    }

    @Test
    void oneSourcesTokenOnAGroupDoesNotFenceAnotherSource() {
        StoredGroup wikis = new StoredGroup(STAFF, WIKI, false);

        GroupRecord record = GroupRecord.BLANK
                .put(StoredGroup.ofHost(STAFF), List.of(), FencingToken.of(9))
                .put(wikis, List.of("ann"), FencingToken.of(2))
                .put(StoredGroup.ofHost(STAFF), List.of("bob"), FencingToken.of(2));

        assertThat(groupsWithMembers(record)).containsExactly(wikis);
    }

    @Test
    void aLateNameThatIgnoresCaseWithdrawsOnlyTheEarlierSpellings() {
        StoredGroup later = StoredGroup.ofHost(Principal.group("STAFF"));

        GroupRecord record = GroupRecord.BLANK
                .put(StoredGroup.ofHost(STAFF), List.of("ann"), FencingToken.of(1))
                .put(later, List.of("bob"), FencingToken.of(3))
                .put(StoredGroup.ofHost(STAFF.ignoringCase()), List.of("eve"), FencingToken.of(2));

        assertThat(groupsWithMembers(record)).containsExactly(later);
    }

    private static Stream<StoredGroup> groupsWithMembers(GroupRecord record) {
        return record.definitions().stream()
                .filter(definition -> !definition.members().isEmpty())
                .map(GroupRecord.Definition::group);
    }
}
