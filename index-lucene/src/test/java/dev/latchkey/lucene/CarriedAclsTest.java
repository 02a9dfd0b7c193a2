package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclEvaluator;
import dev.latchkey.access.AclGraph;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.document.Document;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Selection;
import dev.latchkey.index.Visibility;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commits share what has been worked out about ACLs. Each must still decide as one that had worked out nothing. */
class CarriedAclsTest {
    private static final int URLS = 14;
    private static final int TEAMS = 3;
    private static final int COMMITS = 150;
    private static final int OPEN_SNAPSHOTS = 3;
    private static final int MAX_DEPTH = 6;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void eachOpenCommitDecidesByItsOwnAcls(int seed) throws IOException {
        Random random = new Random(seed);
        List<IndexSnapshot> open = new ArrayList<>();
        long permitted = 0;
        try (LuceneIndex index = LuceneIndex.inMemory();
                Appliance appliance = Appliance.builder().index(index).build()) {
            for (int commit = 0; commit < COMMITS; commit++) {
                change(appliance, random);
                open.add(index.snapshot());
                if (open.size() > OPEN_SNAPSHOTS) {
                    open.remove(0).close();
                }
                for (int search = 0; search < OPEN_SNAPSHOTS; search++) {
                    IndexSnapshot snapshot = open.get(random.nextInt(open.size()));
                    Identity reader = Identity.user("ann").inGroups("team-" + random.nextInt(TEAMS));
                    List<Url> expected = decideAfresh(snapshot, reader);

                    assertThat(find(snapshot, reader)).containsExactlyInAnyOrderElementsOf(expected);
                    permitted += expected.size();
                }
            }
            IOUtils.close(open);
        }
        assertThat(permitted).isGreaterThan(COMMITS);
    }

    private static void change(Appliance appliance, Random random) {
        int number = random.nextInt(URLS);
        String url = url(number).toString();
        switch (random.nextInt(10)) {
            case 0 -> appliance.remove(url);
            case 1 -> appliance.update(changes -> changes.removeAcl(url));
            case 2, 3 -> appliance.putAcl(url, aclOf(number, random));
            default ->
                appliance.put(Document.builder(url, aclOf(number, random))
                        .text("text")
                        .build());
        }
    }

    /** Most inherit from a lower number. The others may make a loop. */
    private static Acl aclOf(int number, Random random) {
        Acl.Builder acl = Acl.builder()
                .inheritance(random.nextInt(12) == 0 ? Inheritance.LEAF_NODE : Inheritance.CHILD_OVERRIDES)
                .permitGroups("team-" + random.nextInt(2 * TEAMS))
                .denyGroups("team-" + random.nextInt(3 * TEAMS));
        if (number > 0) {
            acl.inheritFrom(
                    url(random.nextInt(random.nextInt(12) == 0 ? URLS : number)).toString());
        }
        return acl.build();
    }

    private static List<Url> find(IndexSnapshot snapshot, Identity reader) throws IOException {
        Visibility permitted = new Visibility(
                false,
                snapshot.acls().evaluatorFor(reader, MAX_DEPTH),
                Set.of(Decision.PERMIT),
                Set.of(),
                match -> false);
        return snapshot.top(new Selection(Query.allOf(), permitted, false), Order.relevance(), URLS);
    }

    private static List<Url> decideAfresh(IndexSnapshot snapshot, Identity reader) throws IOException {
        AclEvaluator afresh = new AclGraph((Url parent) -> Uncheck.get(() -> snapshot.access(parent))
                        .filter(Acl.class::isInstance)
                        .map(Acl.class::cast))
                .evaluatorFor(reader, MAX_DEPTH);
        List<Url> permitted = new ArrayList<>();
        for (int number = 0; number < URLS; number++) {
            if (snapshot.document(url(number))
                    .filter(document -> afresh.decide(document.access()) == Decision.PERMIT)
                    .isPresent()) {
                permitted.add(url(number));
            }
        }
        return permitted;
    }

    @Test
    void aNumberOutlivesCommitsAndMergesUntilAnAncestorChanges() throws IOException {
        Acl.Builder root =
                Acl.builder().inheritance(Inheritance.CHILD_OVERRIDES).permitUsers("ann");
        Acl inherited = Acl.builder().inheritFrom(url(0).toString()).build();
        try (LuceneIndex index = LuceneIndex.inMemory();
                Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.put(Document.builder(url(0), root.build()).text("first").build());
            int number;
            try (IndexSnapshot snapshot = index.snapshot()) {
                number = snapshot.acls().add(() -> inherited);
            }

            for (int other = 0; other < 30; other++) {
                appliance.put(Document.builder(url(other), root.build())
                        .text("second")
                        .build());
                assertThat(holds(index, number)).isTrue();
            }
            appliance.putAcl(url(0).toString(), root.denyUsers("bob").build());

            assertThat(holds(index, number)).isFalse();
        }
    }

    @Test
    void twoCommitsThatAreSearchedInTurnsAddTheirAclsOnce() throws IOException {
        Acl.Builder root =
                Acl.builder().inheritance(Inheritance.CHILD_OVERRIDES).permitUsers("ann");
        Acl inherited = Acl.builder().inheritFrom(url(0).toString()).build();
        try (LuceneIndex index = LuceneIndex.inMemory();
                Appliance appliance = Appliance.builder().index(index).build()) {
            appliance.putAcl(url(0).toString(), root.build());
            appliance.put(Document.builder(url(1), inherited).build());
            appliance.put(Document.builder(url(2), Access.SECURE).build());
            try (IndexSnapshot earlier = index.snapshot()) {
                appliance.putAcl(url(0).toString(), root.denyUsers("bob").build());
                try (IndexSnapshot later = index.snapshot()) {
                    List<Integer> nextNumbers = new ArrayList<>();
                    for (int turn = 0; turn < 3; turn++) {
                        for (IndexSnapshot snapshot : List.of(earlier, later)) {
                            assertThat(find(snapshot, Identity.user("ann"))).containsExactly(url(1));
                        }
                        nextNumbers.add(earlier.acls().add(() -> inherited));
                    }

                    int first = nextNumbers.get(0);
                    assertThat(nextNumbers).containsExactly(first, first + 1, first + 2);
                }
            }
        }
    }

    private static boolean holds(LuceneIndex index, int number) throws IOException {
        try (IndexSnapshot snapshot = index.snapshot()) {
            return snapshot.acls().holds(number);
        }
    }

    private static Url url(int number) {
        return Indexes.url(Integer.toString(number));
    }
}
