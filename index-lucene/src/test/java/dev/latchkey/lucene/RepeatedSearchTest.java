package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.search.HiddenMatch;
import dev.latchkey.search.SearchRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Searches of one commit share decisions, and a reader of few documents gets a shortlist. Neither may change a result. */
class RepeatedSearchTest extends SearchFixture {
    private static final int FOLDERS = 100;
    private static final int REPEATS = 5;

    @Test
    void aReaderOfFewDocumentsFindsTheSameEachTime() {
        fill();

        for (int round = 0; round < REPEATS; round++) {
            assertThat(find("leave", reader(7))).containsExactly("7/0", "7/1", "7/2", "open");
            assertThat(appliance
                            .search(SearchRequest.of("leave").withTotal(), reader(7))
                            .total())
                    .hasValue(4);
            assertThat(appliance.hiddenMatches("leave", reader(7)))
                    .map(HiddenMatch::url)
                    .hasSize(20)
                    .noneMatch(url -> url.startsWith(SITE + "7/"));
        }
    }

    @Test
    void aChangedFolderIsDecidedAnew() {
        fill();
        for (int round = 0; round < REPEATS; round++) {
            find("leave", reader(7));
        }

        appliance.putAcl(SITE + "7/", permitting(8));
        appliance.putAcl(SITE + "9/", permitting(7));

        assertThat(find("leave", reader(7))).containsExactly("9/0", "9/1", "9/2", "open");
    }

    @Test
    void theSameUserInOtherGroupsIsJudgedAnew() {
        fill();
        for (int round = 0; round < REPEATS; round++) {
            find("leave", reader(7));
        }

        assertThat(find("leave", reader(8))).containsExactly("8/0", "8/1", "8/2", "open");
    }

    @Test
    void aRowThatOutranksAclsStillPermitsWhatTheyDeny() {
        restart(Appliance.builder()
                .authorization(AuthzTable.builder()
                        .add(SITE + "3/", AuthzRule.oneByOne("owner", (user, url) -> Decision.PERMIT))
                        .add(AuthzRule.perUrlAcl())
                        .build()));
        fill();

        for (int round = 0; round < REPEATS; round++) {
            assertThat(find("leave", reader(7))).containsExactly("3/0", "3/1", "3/2", "7/0", "7/1", "7/2", "open");
        }
    }

    @Test
    void searchersWhoMeetAtANewCommitEachFindTheirOwn() {
        fill();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        try {
            List<CompletableFuture<List<String>>> found = IntStream.range(0, 4 * FOLDERS)
                    .mapToObj(turn -> CompletableFuture.supplyAsync(() -> find("leave", reader(turn / 4)), threads))
                    .toList();

            for (int turn = 0; turn < found.size(); turn++) {
                String folder = turn / 4 + "/";
                assertThat(found.get(turn).join()).containsExactly(folder + 0, folder + 1, folder + 2, "open");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private void fill() {
        appliance.update(changes -> {
            for (int folder = 0; folder < FOLDERS; folder++) {
                changes.putAcl(SITE + folder + '/', permitting(folder));
                Acl inherited = Acl.builder().inheritFrom(SITE + folder + '/').build();
                for (int file = 0; file < 3; file++) {
                    changes.put(page(folder + "/" + file, inherited)
                            .text("leave f" + folder + 'x' + file)
                            .build());
                }
            }
            changes.put(page("open", Access.PUBLIC).text("leave all").build());
        });
    }

    private static Acl permitting(int team) {
        return Acl.builder()
                .permitGroups("team-" + team)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }

    private static Identity reader(int team) {
        return Identity.user("ann").inGroups("team-" + team);
    }
}
