package dev.latchkey.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.AclChain;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.credential.CredentialRule;
import dev.latchkey.credential.Secret;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.source.Connector;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.source.TryLaterException;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The site and the connectors from which the fixtures were written, and which the upgraded appliance reads again. It uses only the
 * first release's API. What it gives by default must stay as it is, or the fixtures no longer match it.
 */
public final class Company {
    /** Each document and ACL is known by its path below this URL. */
    static final String ROOT = "site://example.com/";

    static final Instant WRITTEN = Instant.parse("2026-03-01T12:00:00Z");
    static final Duration PAUSE = Duration.ofHours(12);
    static final String PARTNERS = "partners";

    private static final Secret PASSWORD = Secret.of("unused");

    private final Set<String> deleted = ConcurrentHashMap.newKeySet();
    private final List<String> passes = new ArrayList<>();
    private boolean partnersAnswer;

    /** An appliance that lacks only its storage. Its clock runs, since a crawl with a shared state waits out cooldowns. */
    ApplianceBuilder appliance(Instant now) {
        return Appliance.builder()
                .startAt(ROOT + "www/")
                .follow(ROOT)
                .fetcher(new Site())
                .credentials(
                        CredentialRule.password("example.com/members/", "crawler", PASSWORD),
                        CredentialRule.password("example.com/press/", "crawler", PASSWORD)
                                .makePublic())
                .connector("wiki", this::listWiki)
                .connector("archive", this::listArchive)
                .connector("throttled", (checkpoint, out) -> {
                    throw new TryLaterException("the quota is used up", PAUSE);
                })
                .connector("people", new Groups("people", Principal.DEFAULT_NAMESPACE, this::listPeople))
                .connector(PARTNERS, new Groups(PARTNERS, PARTNERS, this::listPartners))
                .retries(0)
                .clock(InstantSource.offset(InstantSource.system(), Duration.between(Instant.now(), now)));
    }

    /** From now on, the site and the wiki lack these pages, ACLs and groups. */
    void delete(String... names) {
        deleted.addAll(List.of(names));
    }

    /** Until this is called, the directory of partners is down. */
    void repairPartners() {
        partnersAnswer = true;
    }

    /** Each pass so far of the wiki, the archive and the directory of people, with the checkpoints that it was given. */
    List<String> passes() {
        return List.copyOf(passes);
    }

    static Acl forUser(String name) {
        return Acl.builder().permitUsers(name).build();
    }

    static Acl forGroup(String name) {
        return Acl.builder().permitGroups(name).build();
    }

    static Acl folderFor(String... groups) {
        return Acl.builder()
                .permitGroups(groups)
                .inheritance(Inheritance.CHILD_OVERRIDES)
                .build();
    }

    static Acl inheriting(String folder) {
        return Acl.builder().inheritFrom(ROOT + folder).build();
    }

    private void listWiki(Optional<String> checkpoint, Emitter out) throws IOException {
        notePass("wiki", checkpoint, out);
        if (checkpoint.isEmpty()) {
            listWikiGroups(out);
            listWikiPages(out);
        }
        out.checkpoint("revision 7");
    }

    private void listWikiGroups(Emitter out) throws IOException {
        Map<Principal, Principal> members = Map.of(
                Principal.group("editors"), Principal.user("bob"),
                Principal.group("Readers").ignoringCase(), Principal.user("DAN").ignoringCase(),
                Principal.group("temps"), Principal.user("tim"));
        for (Map.Entry<Principal, Principal> group : members.entrySet()) {
            if (!deleted.contains(group.getKey().name())) {
                out.putGroup(group.getKey(), List.of(group.getValue()));
            }
        }
    }

    private void listWikiPages(Emitter out) throws IOException {
        if (!deleted.contains("wiki/")) {
            out.putAcl(ROOT + "wiki/", folderFor("editors", "Readers"));
        }
        Principal partner = Principal.user("pia").inNamespace(PARTNERS);
        emit("wiki/home", inheriting("wiki/"), out);
        emit("wiki/draft", forGroup("editors"), out);
        emit("wiki/removed", forUser("zoe"), out);
        emit("wiki/partners", Acl.builder().permit(partner).build(), out);
    }

    /** The body that fails holds back the second checkpoint. */
    private void listArchive(Optional<String> checkpoint, Emitter out) throws IOException {
        notePass("archive", checkpoint, out);
        emit("archive/charter", Access.PUBLIC, out);
        out.checkpoint("box 1");
        out.emit(Item.builder(ROOT + "archive/torn", Access.PUBLIC)
                .body("text/plain", () -> {
                    throw new IOException("the tape is torn");
                })
                .build());
        out.checkpoint("box 2");
    }

    private void listPeople(Optional<String> checkpoint, Emitter out) throws IOException {
        notePass("people", checkpoint, out);
        out.putGroup(Principal.group("auditors"), List.of(Principal.user("eve")));
        out.checkpoint("change 3");
    }

    private void listPartners(Optional<String> checkpoint, Emitter out) throws IOException {
        if (!partnersAnswer) {
            throw new IOException("the directory is down");
        }
    }

    private void emit(String path, Access access, Emitter out) throws IOException {
        if (!deleted.contains(path)) {
            out.emit(Item.builder(ROOT + path, access).text("Text of " + path).build());
        }
    }

    private void notePass(String connector, Optional<String> checkpoint, Emitter out) {
        passes.add(connector + " from " + checkpoint.orElse("the start") + ", last "
                + out.lastCheckpoint().orElse("none"));
    }

    private record Groups(String name, String namespace, Connector listing) implements DirectoryConnector {
        @Override
        public Set<Directory> directories() {
            return Set.of(new Directory(name, namespace));
        }

        @Override
        public void traverse(Optional<String> checkpoint, Emitter out) throws Exception {
            listing.traverse(checkpoint, out);
        }
    }

    /** It states no versions, so only the stored checksums can show a page to be unchanged. */
    private final class Site implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("site");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            String path = request.url().path().substring(1);
            if (deleted.contains(path)) {
                return new FetchResult.Gone("it was deleted");
            }
            return switch (path) {
                case "www/" -> page(home(), Access.PUBLIC);
                case "www/old", "www/given", "www/withheld", "members/plain", "catalog/ordered" ->
                    page("Text of " + path, Access.PUBLIC);
                case "www/tagged" -> page("<meta name=google:aclusers content=ann>Tagged", Access.PUBLIC);
                case "members/minutes", "press/release" -> page("Text of " + path, forUser("bob"));
                case "www/removed" -> page("Text of " + path, forUser("zoe"));
                case "share/hr/pay" -> page("Pay scales", fileInFolder());
                default -> new FetchResult.Gone("there is no such page");
            };
        }

        private static String home() {
            return Stream.of(
                            "old",
                            "given",
                            "withheld",
                            "removed",
                            "tagged",
                            "lost",
                            "/members/plain",
                            "/members/minutes",
                            "/press/release",
                            "/share/hr/pay")
                    .map(link -> "<a href='" + link + "'>link</a>")
                    .collect(Collectors.joining(" "));
        }

        /** As the fetchers of files and shares give it. A real file's URL would hold one machine's path. */
        private static AclChain.Result fileInFolder() {
            Acl file = Acl.builder()
                    .denyGroups("temps")
                    .inheritFrom(ROOT + "share/hr/?acl")
                    .build();
            return new AclChain.Result(file, Map.of(Url.of(ROOT + "share/hr/?acl"), folderFor("hr")));
        }

        private static Content page(String html, Access access) {
            return page(html, AclChain.Result.of(access));
        }

        private static Content page(String html, AclChain.Result access) {
            return Content.builder(new ByteArrayInputStream(html.getBytes(UTF_8)), access)
                    .contentType("text/html")
                    .build();
        }
    }
}
