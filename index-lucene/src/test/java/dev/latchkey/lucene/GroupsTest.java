package dev.latchkey.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.GroupResolver;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.search.SearchResults;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.IndexSearcher;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class GroupsTest extends SearchFixture {
    private static final Identity ANN = Identity.user("ann");
    private static final Acl STAFF = Acl.builder().permitGroups("staff").build();

    @Test
    void followsNestedGroupsRoundACycle() {
        appliance.put(page("1", STAFF).build());
        appliance.putGroup(Principal.group("staff"), Principal.group("hr"));
        appliance.putGroup(
                Principal.group("hr"),
                Principal.group("staff"),
                Principal.user("ANN@corp.example.com").ignoringCase());

        assertThat(find("untitled", Identity.user("corp\\ann"))).hasSize(1);
        assertThat(find("untitled", ANN)).isEmpty();
    }

    @Test
    void aGroupIsReplacedUnderAnyEqualSpelling() {
        appliance.put(page(
                        "1",
                        Acl.builder()
                                .permit(Principal.group("corp\\hr").ignoringCase())
                                .build())
                .build());
        appliance.putGroup(Principal.group("CORP\\HR").ignoringCase(), Principal.user("ann"));
        assertThat(find("untitled", ANN)).hasSize(1);

        appliance.putGroup(Principal.group("hr@corp"), Principal.user("bob"));

        assertThat(find("untitled", ANN)).isEmpty();
    }

    @Test
    void aGroupThatIgnoresCaseReplacesOneInAnyCase() {
        appliance.put(page("1", STAFF).build());
        appliance.putGroup(Principal.group("staff"), Principal.user("ann"));
        appliance.putGroup(Principal.group("Staff"), Principal.user("bob"));
        assertThat(find("untitled", ANN)).hasSize(1);

        appliance.putGroup(Principal.group("STAFF").ignoringCase(), Principal.user("bob"));

        assertThat(find("untitled", ANN)).isEmpty();
    }

    @Test
    void aResolversGroupsLeadOnToStoredOnes() {
        restart(Appliance.builder().groupResolver(identity -> List.of(Principal.group("hr"))));
        appliance.put(page("1", STAFF).build());
        appliance.putGroup(Principal.group("staff"), Principal.group("hr"));

        assertThat(find("untitled", ANN)).hasSize(1);
        assertThat(find("untitled")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("failingResolvers")
    void hidesSecureDocumentsWhenTheDirectoryIsDown(GroupResolver resolver) {
        restart(Appliance.builder().groupResolver(resolver).authorizationDeadline(Duration.ofMillis(100)));
        appliance.put(
                page(
                                "mine",
                                Acl.builder()
                                        .permitUsers("ann")
                                        .denyGroups("temps")
                                        .build())
                        .build(),
                page("open", "x"));

        SearchResults results = appliance.search("untitled", ANN);

        assertThat(names(results)).containsExactly("open");
        assertThat(results.partial()).isTrue();
        assertThat(appliance.cachedCopy(SITE + "mine", ANN)).isEmpty();
        assertThat(appliance.explain(SITE + "mine", ANN).decision()).isEqualTo(Decision.INDETERMINATE);
    }

    static Stream<GroupResolver> failingResolvers() {
        return Stream.of(
                identity -> {
                    throw new IOException("down");
                },
                identity -> {
                    new CountDownLatch(1).await();
                    return List.of();
                },
                identity -> null,
                identity -> Collections.singletonList(null));
    }

    @Test
    void aUserMayBeInTenThousandGroups() {
        String[] direct =
                IntStream.range(0, 10_000).mapToObj(group -> "g" + group).toArray(String[]::new);
        appliance.put(
                page("permitted", STAFF).build(),
                page(
                                "denied",
                                Acl.builder()
                                        .permitGroups("g1")
                                        .denyGroups("g9999")
                                        .build())
                        .build());
        appliance.update(changes -> {
            Stream.of(direct)
                    .forEach(group -> changes.putGroup(Principal.group(group), List.of(Principal.user("bob"))));
            changes.putGroup(Principal.group("staff"), List.of(Principal.group("g9998")));
        });

        assertThat(find("untitled", ANN.inGroups(direct))).containsExactly("permitted");
        assertThat(find("untitled", Identity.user("bob"))).containsExactly("permitted");
        assertThat(IndexSearcher.getMaxClauseCount()).isEqualTo(1024);
    }
}
