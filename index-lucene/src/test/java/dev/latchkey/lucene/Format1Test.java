package dev.latchkey.lucene;

import static dev.latchkey.lucene.Indexes.filesIn;
import static dev.latchkey.lucene.Indexes.find;
import static dev.latchkey.lucene.Indexes.list;
import static dev.latchkey.lucene.Indexes.url;
import static dev.latchkey.lucene.SearchFixture.page;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.StoredGroup;
import dev.latchkey.source.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens an index that the last release of format 1 wrote. Every document has the word "word", and a name that says how it got its
 * access. The group hr holds ann, and the group Staff, whose name ignores case, holds bob.
 */
class Format1Test {
    private static final Identity ANN = Identity.user("ann");
    private static final Identity BOB = Identity.user("bob");
    private static final Source WIKI = Source.connector("wiki");
    private static final StoredGroup HOSTS_HR = StoredGroup.ofHost(Principal.group("hr"));
    private static final StoredGroup WIKIS_HR = new StoredGroup(Principal.group("hr"), WIKI, false);
    private static final StoredGroup STAFF =
            StoredGroup.ofHost(Principal.group("Staff").ignoringCase());
    private static final List<String> RECORDS = List.of(
            "folder",
            "given-public",
            "given-secure",
            "hidden",
            "hr",
            "hr-wiki",
            "in-folder",
            "in-hidden",
            "in-parent",
            "own",
            "parent",
            "public");

    @TempDir
    Path folder;

    @BeforeEach
    void unpack() throws IOException {
        Path files = Files.createDirectory(folder.resolve("index"));
        try (ZipInputStream zip = new ZipInputStream(Format1Test.class.getResourceAsStream("format-1.zip"))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                Files.copy(zip, files.resolve(entry.getName()));
            }
        }
    }

    @Test
    void openReadOnlyReadsItWholeAndChangesNoByte() throws IOException {
        Map<String, String> before = filesIn(folder);

        try (LuceneIndex index = LuceneIndex.openReadOnly(folder)) {
            assertWhole(index);
            assertThat(index.commitNumber()).isZero();
            assertThat(index.isReadOnly()).isTrue();
        }

        assertThat(filesIn(folder)).isEqualTo(before);
    }

    @Test
    void everyCommitOnTheWayToFormat2HoldsEverything(@TempDir Path copies) throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (int done = 0; done < RECORDS.size(); done++) {
                assertThat(list(index, RecordFilter.Fixed.OUTDATED)).isEqualTo(RECORDS.subList(done, RECORDS.size()));
                index.write(new IndexChange.Rederive(url(RECORDS.get(done))));
                index.commit();

                // The last commit is what a kill leaves.
                Path copy = copies.resolve("after" + done);
                index.backUp(copy);
                try (LuceneIndex survivor = LuceneIndex.open(copy)) {
                    assertWhole(survivor);
                    assertThat(survivor.id()).isEqualTo(index.id());
                }
            }
            assertThat(list(index, RecordFilter.Fixed.OUTDATED)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGivenAclOutlivesANewVersionAndCanBeWithdrawn(boolean rederived) throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            for (String name : rederived ? RECORDS : List.<String>of()) {
                index.write(new IndexChange.Rederive(url(name)));
            }
            index.put(page("given-secure", "word"));
            index.removeAcl(url("given-public"));
            index.removeAcl(url("folder"));
            index.commit();

            assertThat(find(index, "word", Identity.anonymous())).containsExactly("given-public", "public");
            assertThat(find(index, "word", ANN)).contains("given-secure").doesNotContain("in-folder");
            assertThat(list(index, RecordFilter.Fixed.ALL)).doesNotContain("folder");
        }
    }

    @Test
    void anAttributedAclIsItsSourcesToWithdrawAndNotTheHosts() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            index.write(new IndexChange.Attribute(url("given-public"), Part.HOST_ACL, WIKI, Notes.NONE));
            index.removeAcl(url("given-public"));
            index.commit();
            assertWhole(index);

            index.write(new IndexChange.RemoveAcl(WIKI, url("given-public")));
            index.commit();
            assertThat(find(index, "word", Identity.anonymous())).contains("given-public");
        }
    }

    @Test
    void aGroupAttributedToAConnectorGrantsOnlyOnItsDocuments() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            index.write(new IndexChange.Attribute(url("hr-wiki"), Part.DOCUMENT, WIKI, Notes.NONE));
            index.write(new IndexChange.AttributeGroup(WIKIS_HR));
            index.write(new IndexChange.AttributeGroup(
                    new StoredGroup(Principal.group("hr"), Source.connector("crm"), true)));
        }

        try (LuceneIndex index = LuceneIndex.openReadOnly(folder)) {
            assertThat(groupsOf(index)).containsExactlyInAnyOrder(WIKIS_HR, STAFF);
            assertThat(find(index, "word", ANN)).contains("hr-wiki").doesNotContain("hr");
            assertThat(list(index, new RecordFilter.OwnedBy(WIKI))).containsExactly("hr-wiki");
        }
    }

    @Test
    void onlyTheSourceOfAnOldGroupReplacesIt() throws IOException {
        try (LuceneIndex index = LuceneIndex.open(folder)) {
            index.write(new IndexChange.PutGroup(WIKIS_HR, Set.of()));
            index.write(new IndexChange.AttributeGroup(WIKIS_HR));
            index.write(new IndexChange.PutGroup(HOSTS_HR, Set.of()));
            index.putGroup(Principal.group("STAFF"), Set.of());
            index.commit();
            assertThat(groupsOf(index)).containsExactly(WIKIS_HR);

            index.write(new IndexChange.PutGroup(WIKIS_HR, Set.of(Principal.user("bob"))));
            index.commit();
            assertThat(groupsOf(index)).containsExactly(WIKIS_HR);
            try (IndexSnapshot snapshot = index.snapshot()) {
                assertThat(snapshot.groupsListing(ANN.names())).isEmpty();
            }
        }
    }

    @Test
    void anErasedDocumentIsPurgedFromItsOldSegment() throws IOException {
        assertThat(ErasureTest.textIn(folder)).contains("textgivenpublic");

        try (LuceneIndex index = LuceneIndex.open(folder)) {
            index.write(new IndexChange.Erase(url("given-public")));
            index.commit();
            index.purgeErased();

            assertThat(ErasureTest.textIn(folder)).contains("textown").doesNotContain("textgivenpublic");
        }
    }

    private static void assertWhole(LuceneIndex index) throws IOException {
        assertThat(find(index, "word", Identity.anonymous())).containsExactly("public");
        assertThat(find(index, "word inmeta:team=hr", ANN))
                .containsExactly("given-public", "given-secure", "hr", "hr-wiki", "in-folder", "public");
        assertThat(find(index, "word", BOB)).containsExactly("in-parent", "own", "public");
        assertThat(list(index, RecordFilter.Fixed.ALL)).isEqualTo(RECORDS);
        assertThat(list(index, new RecordFilter.OwnedBy(Source.HOST))).isEqualTo(RECORDS.subList(1, RECORDS.size()));
        assertThat(groupsOf(index)).containsExactlyInAnyOrder(HOSTS_HR, STAFF);
        try (IndexSnapshot snapshot = index.snapshot()) {
            assertThat(snapshot.access(url("hidden"))).contains(Acl.nobody());
        }
    }

    private static List<StoredGroup> groupsOf(LuceneIndex index) throws IOException {
        List<StoredGroup> groups = new ArrayList<>();
        try (IndexSnapshot snapshot = index.snapshot()) {
            snapshot.forEachGroup(groups::add);
        }
        return groups;
    }
}
