package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.fixture.TopicEmbedder;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchRequest;
import dev.latchkey.source.Source;
import dev.latchkey.testkit.Sight;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An index that format 1 wrote, loaded into a real node. Part of {@link OpenSearchIT}. */
abstract class OpenSearchUpgrade {
    private static final String FIXTURE = "extensions/index-opensearch/src/test/resources/format-1";
    private static final String SITE = "test://docs/";
    private static final Source WIKI = Source.connector("wiki");
    private static final Principal STAFF = Principal.group("staff");
    private static final String[] NAMES = {"acl-only", "child", "folder", "given", "hidden", "own", "public"};

    private final RemoteIndex remote;
    private OpenSearchIndex index;

    OpenSearchUpgrade(RemoteIndex remote) {
        this.remote = remote;
    }

    @BeforeEach
    void loadIndex() throws IOException {
        load("PUT", "", "index.json");
        load("POST", "/_bulk?refresh=true", "records.ndjson");
        index = remote.open();
    }

    @AfterEach
    void closeIndex() throws IOException {
        index.close();
    }

    @Test
    void searchingAndListingFindEverythingAndChangeNothing() throws IOException {
        String before = mappingAndWriteCount();

        assertEachReaderSeesWhatFormat1Showed();
        assertThat(names(RecordFilter.Fixed.ALL)).containsExactly(NAMES);
        assertThat(names(RecordFilter.Fixed.OUTDATED)).containsExactly(NAMES);
        assertThat(names(RecordFilter.Fixed.ERASED)).isEmpty();
        assertThat(names(new RecordFilter.OwnedBy(Source.HOST)))
                .containsExactly("child", "folder", "given", "hidden", "own", "public");
        assertThat(groups())
                .containsExactlyInAnyOrder(StoredGroup.ofHost(STAFF), StoredGroup.ofHost(Principal.group("temps")));

        assertThat(mappingAndWriteCount()).isEqualTo(before);
    }

    @Test
    void rederivingEveryRecordLeavesNoneOutdatedAndChangesNoSearch() throws IOException {
        index.write(new IndexChange.Attribute(Url.of(SITE + "own"), Part.DOCUMENT, WIKI, Notes.NONE));
        index.commit();
        assertThat(names(RecordFilter.Fixed.OUTDATED)).containsExactly(NAMES);

        rederiveAll();

        assertThat(names(RecordFilter.Fixed.OUTDATED)).isEmpty();
        assertThat(names(new RecordFilter.OwnedBy(WIKI))).containsExactly("own");
        assertEachReaderSeesWhatFormat1Showed();
    }

    @Test
    void aGroupThatIsAttributedToAConnectorGrantsOnlyOnItsDocuments() throws IOException {
        StoredGroup wikis = new StoredGroup(STAFF, WIKI, false);
        index.write(new IndexChange.AttributeGroup(wikis));
        index.commit();
        assertThat(groups()).contains(wikis).doesNotContain(StoredGroup.ofHost(STAFF));
        assertSees("ann", "own", "public");

        index.write(new IndexChange.Attribute(Url.of(SITE + "child"), Part.DOCUMENT, WIKI, Notes.NONE));
        index.commit();

        assertEachReaderSeesWhatFormat1Showed();
    }

    @Test
    void anEmbedderFindsItsDocumentsByMeaningOnceTheyAreRederived() throws IOException {
        try (Appliance appliance = Appliance.builder()
                .index(remote.open())
                .embedder(new TopicEmbedder("salary wage"))
                .build()) {
            rederiveAll();
            appliance.awaitEmbeddings();

            assertThat(appliance
                            .search(SearchRequest.of("wage").withDuplicates(), Identity.user("bob"))
                            .hits())
                    .map(Hit::url)
                    .containsExactlyInAnyOrder(SITE + "given", SITE + "public");
        }
        assertEachReaderSeesWhatFormat1Showed();
    }

    private void rederiveAll() throws IOException {
        for (String name : NAMES) {
            index.write(new IndexChange.Rederive(Url.of(SITE + name)));
        }
        index.commit();
    }

    private void assertEachReaderSeesWhatFormat1Showed() {
        assertSees("ann", "child", "own", "public");
        assertSees("bob", "given", "public");
        assertSees("eve", "public");
    }

    private void assertSees(String user, String... names) {
        try (Appliance appliance = remote.appliance()) {
            Sight.of(appliance, Identity.user(user))
                    .searching("salary")
                    .seesOnly(Stream.of(names).map(SITE::concat).toArray(String[]::new));
        }
    }

    private List<String> names(RecordFilter filter) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.records(filter, "", NAMES.length).stream()
                    .map(record -> record.getKey().toString().substring(SITE.length()))
                    .toList();
        }
    }

    private String mappingAndWriteCount() throws IOException {
        return remote.send("GET", "/_mapping") + remote.send("GET", "/_stats/indexing?filter_path=_all.**.index_total");
    }

    private List<StoredGroup> groups() throws IOException {
        List<StoredGroup> groups = new ArrayList<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            snapshot.forEachGroup(groups::add);
        }
        return groups;
    }

    private void load(String method, String path, String file) throws IOException {
        Path folder = Path.of("").toAbsolutePath();
        while (!Files.isDirectory(folder.resolve(FIXTURE))) {
            folder = folder.getParent();
        }
        remote.send(method, path, Files.readAllBytes(folder.resolve(FIXTURE).resolve(file)));
    }
}
