package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclTrace;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.search.Explanation;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermRangeQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AclNodesTest extends SearchFixture {
    private static final String FOLDER = SITE + "folder/";
    private static final Acl BELOW_FOLDER = Acl.builder().inheritFrom(FOLDER).build();
    private static final Identity ANN = Identity.user("ann");

    @Test
    void aChildIsHiddenUntilItsParentArrivesAndAfterItGoes() {
        appliance.put(
                page("1", Acl.builder().permitUsers("ann").inheritFrom(FOLDER).build())
                        .build());
        assertThat(find("untitled", ANN)).isEmpty();
        assertThat(appliance.explain(SITE + "1", ANN).steps())
                .anyMatch(step -> step.contains("there is no ACL at " + FOLDER));

        appliance.putAcl(FOLDER, folderFor("bob"));
        assertThat(find("untitled", ANN)).containsExactly("1");

        appliance.update(changes -> changes.removeAcl(FOLDER));
        assertThat(find("untitled", ANN)).isEmpty();
    }

    @Test
    void anAclGivenToAPageOutlastsItsNextCrawl() {
        appliance.putAcl(SITE + "1", folderFor("ann"));
        appliance.put(page("1", "first"));
        appliance.remove(SITE + "1");
        appliance.put(page("1", "second"));

        assertThat(find("second")).isEmpty();
        assertThat(find("second", ANN)).containsExactly("1");

        appliance.update(changes -> changes.removeAcl(SITE + "1"));
        assertThat(find("second")).containsExactly("1");
    }

    @Test
    void aGivenAclServesChildrenButDoesNotBringBackAHiddenPage() throws IOException {
        appliance.put(
                Document.builder(FOLDER, Access.PUBLIC).text("listing").build(),
                page("child", Acl.builder().inheritFrom(FOLDER).build()).build());
        index.hide(Url.of(FOLDER));

        appliance.putAcl(FOLDER, folderFor("ann"));
        assertThat(find("listing", ANN)).isEmpty();

        index.hide(Url.of(FOLDER));
        index.commit();
        assertThat(find("untitled", ANN)).containsExactly("child");
    }

    @Test
    void aNameCannotAddALineToAnExplanation() {
        appliance.put(page("1", Access.SECURE).build());

        assertThat(appliance
                        .explain(SITE + "1", ANN.inGroups("x\nPERMIT\u001B[2J"))
                        .steps())
                .anyMatch(step -> step.endsWith("x PERMIT [2J."));
    }

    @Test
    void sharesNodesRewritesNoChildAndReclaimsWhatIsUnused(@TempDir Path folder) throws IOException {
        try (Appliance writer =
                Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            writer.put(IntStream.range(0, 100)
                    .mapToObj(number -> page(
                                    "p" + number,
                                    Acl.builder().inheritFrom(FOLDER).build())
                            .build())
                    .toList());
            try (Directory directory = FSDirectory.open(folder.resolve("index"));
                    DirectoryReader before = DirectoryReader.open(directory)) {
                writer.putAcl(FOLDER, folderFor("ann"));
                writer.putAcl(FOLDER, folderFor("bob"));
                writer.putGroup(Principal.group("hr"), Principal.user("ann"));

                try (DirectoryReader after = DirectoryReader.openIfChanged(before)) {
                    assertThat(after.leaves())
                            .anyMatch(leaf ->
                                    leaf.reader().equals(before.leaves().get(0).reader()));
                    assertThat(after.getDocCount(Fields.MEDIA_TYPE)).isEqualTo(100);
                    assertThat(new IndexSearcher(after).count(new TermRangeQuery(Fields.NODE, null, null, true, true)))
                            .isEqualTo(2);
                }
            }
        }
    }

    @Test
    void aChainMayBe256DeepAndNoDeeper() {
        appliance.update(changes -> {
            changes.putAcl(SITE + "level1", folderFor("ann"));
            for (int level = 2; level <= 257; level++) {
                Acl acl = Acl.builder()
                        .inheritFrom(SITE + "level" + (level - 1))
                        .inheritance(Inheritance.CHILD_OVERRIDES)
                        .build();
                changes.put(page("level" + level, acl).text("n" + level).build());
            }
        });

        assertThat(find("n257 OR n256", ANN)).containsExactly("level256");
        assertThat(appliance.explain(SITE + "level257", ANN).toString())
                .startsWith("DENY")
                .contains("aclDepth of 256");
    }

    @Test
    void explainsWhichEntryOfWhichAclDecided() {
        appliance.putAcl(
                SITE + "share",
                Acl.builder()
                        .permitGroups("staff")
                        .denyGroups("temps")
                        .inheritance(Inheritance.AND_BOTH_PERMIT)
                        .build());
        appliance.putAcl(
                FOLDER,
                Acl.builder()
                        .permitUsers("ann")
                        .inheritFrom(SITE + "share")
                        .inheritance(Inheritance.CHILD_OVERRIDES)
                        .build());
        appliance.put(
                page("1", BELOW_FOLDER).build(), page("open", Access.PUBLIC).build());

        Explanation denied = appliance.explain(SITE + "1", ANN.inGroups("staff", "temps"));
        AclTrace permitted =
                appliance.explain(SITE + "1", ANN.inGroups("staff")).acl().orElseThrow();

        assertThat(denied.decision()).isEqualTo(Decision.DENY);
        assertThat(denied.row().orElseThrow()).hasToString("per-URL ACL");
        assertThat(denied.acl().orElseThrow().chain())
                .extracting(AclTrace.Link::url)
                .containsExactly(SITE + "1", FOLDER, SITE + "share");
        assertThat(denied.acl().orElseThrow().deciding().orElseThrow().entry()).contains(Principal.group("temps"));
        assertThat(permitted.deciding().orElseThrow().url()).isEqualTo(FOLDER);
        assertThat(appliance.explain(SITE + "open", ANN).decision()).isEqualTo(Decision.PERMIT);
        assertThat(appliance.explain(SITE + "missing", ANN).steps())
                .containsExactly("The index holds nothing at " + SITE + "missing.");
    }

    /** Each round revokes another user, in one of three ways, while two threads search as the last one revoked. */
    @Test
    void noSearchThatStartsAfterARevocationShowsTheDocument() {
        int users = 60;
        AtomicInteger lastRevoked = new AtomicInteger(-1);
        appliance.update(changes -> IntStream.range(0, users).forEach(user -> {
            changes.putGroup(Principal.group("g" + user), List.of(Principal.user("u" + user)));
            changes.putAcl(
                    FOLDER + user,
                    Acl.builder()
                            .permitGroups("g" + user)
                            .inheritance(Inheritance.CHILD_OVERRIDES)
                            .build());
            changes.put(
                    page("p" + user, Acl.builder().inheritFrom(FOLDER + user).build())
                            .build());
        }));
        Runnable searching = () -> {
            for (int user = -1; user < users - 1; ) {
                user = lastRevoked.get();
                assertThat(find("untitled", Identity.user("u" + user))).isEmpty();
            }
        };
        List<CompletableFuture<Void>> searchers = IntStream.range(0, 2)
                .mapToObj(searcher -> CompletableFuture.runAsync(searching, task -> new Thread(task).start()))
                .toList();

        try {
            for (int user = 0; user < users; user++) {
                assertThat(find("untitled", Identity.user("u" + user))).hasSize(1);
                switch (user % 3) {
                    case 0 -> appliance.putAcl(FOLDER + user, Acl.nobody());
                    case 1 -> appliance.putAcl(SITE + "p" + user, Acl.nobody());
                    default -> appliance.putGroup(Principal.group("g" + user));
                }
                lastRevoked.set(user);
            }
        } finally {
            lastRevoked.set(users - 1);
        }
        searchers.forEach(CompletableFuture::join);
    }

    @Test
    void aNodeIsNotReclaimedFromUnderAConcurrentWriter() {
        List<CompletableFuture<Void>> writers = IntStream.range(0, 3)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, 60).forEach(round -> {
                            appliance.put(page("p" + writer, folderFor("u" + round % 2))
                                    .build());
                            assertThat(find("untitled", Identity.user("u" + round % 2)))
                                    .contains("p" + writer);
                        }),
                        task -> new Thread(task).start()))
                .toList();

        writers.forEach(CompletableFuture::join);
    }

    private static Acl folderFor(String user) {
        return Acl.builder()
                .permitUsers(user)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }
}
