package dev.latchkey.testkit;

import static dev.latchkey.testkit.IndexDriver.ANN;
import static dev.latchkey.testkit.IndexDriver.BOB;
import static dev.latchkey.testkit.IndexDriver.forUser;
import static dev.latchkey.testkit.IndexDriver.url;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.ResolvedIdentity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.index.Visibility;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The part of {@link SearchIndexContract} on links between documents, and on copies. */
public interface IndexCopiesContract {
    /** An empty index, which the test closes. */
    SearchIndex newIndex() throws Exception;

    @Test
    default void countsOnlyTheLinksOfOtherDocumentsThatAclsShowToTheReader() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(
                    linking("a", Access.PUBLIC, "a", "b", "b"),
                    linking("c", Access.PUBLIC, "b"),
                    linking("secret", forUser("ann"), "a", "b"),
                    linking("undecided", Access.SECURE, "a", "b"));

            assertEquals(Map.of(url("a"), 1, url("b"), 3), inlinks(index, ANN, 100));
            assertEquals(Map.of(url("a"), 1, url("b"), 2), inlinks(index, ANN, 2));
            assertEquals(Map.of(url("b"), 2), inlinks(index, BOB, 100));
        }
    }

    @Test
    default void aLinkIsWithdrawnWhenItsDocumentChangesGoesOrIsClosed() throws Exception {
        SearchIndex index = newIndex();
        try (Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(Stream.of("changed", "removed", "closed")
                    .map(name -> linking(name, Access.PUBLIC, "a"))
                    .toList());

            appliance.put(linking("changed", Access.PUBLIC, "b"));
            appliance.remove(url("removed").toString());
            appliance.putAcl(url("closed").toString(), forUser("ann"));

            assertEquals(Map.of(url("b"), 1), inlinks(index, BOB, 100));
            assertEquals(Map.of(url("a"), 1, url("b"), 1), inlinks(index, ANN, 100));
        }
    }

    private static Document linking(String name, Access access, String... targets) {
        return Document.builder(url(name), access)
                .links(Stream.of(targets)
                        .map(target -> new Hyperlink(url(target), ""))
                        .toList())
                .build();
    }

    /** For a reader whose check would pass any document that ACLs leave undecided. */
    private static Map<Url, Integer> inlinks(SearchIndex index, Identity reader, int max) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            Visibility visibility = new Visibility(
                    true,
                    snapshot.acls()
                            .evaluatorFor(
                                    ResolvedIdentity.of(reader),
                                    Limits.defaults().aclDepth()),
                    Set.of(Decision.PERMIT),
                    Set.of(Decision.INDETERMINATE),
                    match -> true);
            return snapshot.inlinks(visibility, List.of(url("a"), url("b")), max);
        }
    }
}
