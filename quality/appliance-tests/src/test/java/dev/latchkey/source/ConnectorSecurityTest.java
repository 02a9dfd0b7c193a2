package dev.latchkey.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.GroupResolver;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.authn.PasswordCheck;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.search.SearchResults;
import dev.latchkey.state.CrawlState;
import dev.latchkey.state.sqlite.SqliteState;
import dev.latchkey.testkit.LatchkeyExtension;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.util.Base64;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectorSecurityTest {
    private static final String LIVE = "crm://accounts/live";
    private static final String DENIED = "crm://accounts/denied";
    private static final String FOREIGN = "crm://accounts/foreign";
    private static final String TEAM = "crm://accounts/team";

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final Crm crm = new Crm();

    @BeforeEach
    void sync() {
        Appliance appliance =
                latchkey.open(builder -> builder.connector("crm", crm).groupResolver(crm));
        appliance.put(Document.builder(FOREIGN, Access.SECURE).text("account").build());
        appliance.sources().sync("crm");
    }

    @Test
    void itIsAskedOnlyAboutItsOwnDocumentsThatNoAclDecides() {
        latchkey.user("ann").seesOnly(LIVE, TEAM);

        assertThat(crm.askedAbout).containsExactly(LIVE);
        latchkey.user("bob").seesNothing();
        latchkey.visitor().seesNothing();
    }

    @Test
    void aRevocationHoldsWithoutAPass() {
        latchkey.user("ann").sees(LIVE);

        crm.reader = "bob";

        latchkey.user("ann").doesNotSee(LIVE);
    }

    @Test
    void aSearchNeedsNoCrawlState() throws IOException {
        CrawlState state = SqliteState.inMemory();
        try (Appliance appliance = Appliance.builder()
                .index(LuceneIndex.inMemory())
                .state(state)
                .connector("crm", crm)
                .build()) {
            appliance.sources().sync("crm");
            state.close();

            Sight.of(appliance, Identity.user("ann")).sees(LIVE);
        }
    }

    @Test
    void itsOutageHidesWhatItDecides() {
        crm.down = true;

        SearchResults results = latchkey.appliance().search("account", Identity.user("ann"));

        assertThat(results).map(Hit::url).containsExactly(TEAM);
        assertThat(results.partial()).isTrue();
    }

    @Test
    void itVerifiesSearchersAndGivesTheirGroups() {
        latchkey.as(logIn("ann:secret")).seesOnly(LIVE, TEAM);
        assertThat(logIn("ann:wrong").isAnonymous()).isTrue();

        crm.down = true;
        assertThat(logIn("ann:secret").isAnonymous()).isTrue();
    }

    private Identity logIn(String typed) {
        String header = "Basic " + Base64.getEncoder().encodeToString(typed.getBytes(UTF_8));
        return Authenticators.basic("crm", crm)
                .authenticate(WebRequest.of(Map.of("Authorization", List.of(header))))
                .identity();
    }

    private static final class Crm implements Connector, AuthzRule, PasswordCheck, GroupResolver {
        final Set<String> askedAbout = ConcurrentHashMap.newKeySet();
        volatile String reader = "ann";
        volatile boolean down;

        @Override
        public void traverse(Optional<String> checkpoint, Emitter out) throws IOException {
            out.emit(account(LIVE, Access.SECURE));
            out.emit(account(DENIED, Acl.builder().denyUsers("ann").build()));
            out.emit(account(TEAM, Acl.builder().permitGroups("sales").build()));
        }

        @Override
        public Map<String, Decision> decide(Identity identity, List<Candidate> batch) throws IOException {
            checkUp();
            batch.forEach(candidate -> askedAbout.add(candidate.url()));
            Decision decision = identity.names().contains(Principal.user(reader)) ? Decision.PERMIT : Decision.DENY;
            return batch.stream().collect(Collectors.toMap(Candidate::url, candidate -> decision));
        }

        @Override
        public Optional<Identity> verify(String user, String password) throws IOException {
            checkUp();
            return password.equals("secret") ? Optional.of(Identity.user(user)) : Optional.empty();
        }

        @Override
        public Collection<Principal> groupsOf(Identity identity) {
            return identity.names().contains(Principal.user("ann")) ? List.of(Principal.group("sales")) : List.of();
        }

        private void checkUp() throws IOException {
            if (down) {
                throw new IOException("the CRM is down");
            }
        }

        private static Item account(String url, Access access) {
            return Item.builder(url, access).text("account " + url).build();
        }
    }
}
