package dev.latchkey;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.extract.Decrypted;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.extract.RawContent;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.fixture.ForwardingIndex;
import dev.latchkey.limits.Limits;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Hit;
import dev.latchkey.source.Item;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files that cannot be read as they are, by each way into the index. */
class UnreadFilesTest {
    private static final String FOLDER = "docs://files/";
    private static final String PAYROLL = FOLDER + "payroll";
    private static final byte[] TEXT = "merger".getBytes(UTF_8);
    private static final byte[] ENVELOPE = ".pfile\0".getBytes(UTF_8);
    private static final Limits SMALL =
            Limits.builder().textDownloadBytes(2_000).otherDownloadBytes(2_000).build();
    private static final byte[] LARGE = ("%PDF-1.7" + " ".repeat(3_000)).getBytes(UTF_8);

    enum Route {
        CRAWL,
        FEED,
        CONNECTOR
    }

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    private final AtomicInteger decryptions = new AtomicInteger();
    private volatile Access givenAccess;
    private volatile byte[] givenBytes;
    private Route route;
    private Appliance appliance;

    @ParameterizedTest
    @EnumSource
    void aFileIsReportedAndFoundByNameAndMetadataUnderItsAcl(Route route) throws IOException {
        open(route, builder -> builder);

        assertThat(give(users("ann"), encryptedPdf())).isOne();

        assertThat(appliance.search("payroll finance", Identity.user("ann")))
                .singleElement()
                .satisfies(hit -> {
                    assertThat(hit.whyNoText()).contains("the file is protected by a password");
                    assertThat(hit.mediaType()).isEqualTo("application/pdf");
                    assertThat(hit.cached()).isFalse();
                });
        latchkey.user("ann").searching("inmeta:unreadable=password").seesOnly(PAYROLL);
        latchkey.user("ann").searching("password").seesNothing();
        latchkey.user("pat").seesNothing();

        assertThat(give(users("pat"), ENVELOPE)).isOne();
        latchkey.user("pat").searching("inmeta:unreadable=rights-managed").seesOnly(PAYROLL);
        latchkey.user("ann").seesNothing();
    }

    @Test
    void theReasonQuotesNothingOfTheFile() throws IOException {
        open(Route.CONNECTOR, builder -> builder);

        give(Access.PUBLIC, "<?xml version='1.0'?><merger></other>".getBytes(UTF_8));

        assertThat(appliance.search("payroll", Identity.anonymous()))
                .map(Hit::whyNoText)
                .containsExactly(Optional.of("the file is corrupt or in a form that cannot be read"));
    }

    @ParameterizedTest
    @EnumSource
    void aPageThatOnlyItsBytesShowToBeOneStaysHidden(Route route) throws IOException {
        open(route, builder -> builder.limits(SMALL));

        assertThat(give(Access.PUBLIC, ("<html>" + " ".repeat(3_000)).getBytes(UTF_8)))
                .isOne();

        latchkey.visitor().seesNothing();
    }

    @ParameterizedTest
    @EnumSource
    void theAclOfAnEarlierVersionsMetaTagsStays(Route route) throws IOException {
        open(route, builder -> builder.limits(SMALL));
        give(Access.PUBLIC, "<html><meta name=google:aclusers content=ann>".getBytes(UTF_8));

        give(Access.PUBLIC, LARGE);
        give(Access.PUBLIC, LARGE);

        latchkey.visitor().seesNothing();
        latchkey.user("ann").searching("inmeta:unreadable=past-limit").seesOnly(PAYROLL);
    }

    @ParameterizedTest
    @EnumSource
    void whatAHookRestrictedForItsTextStaysClosedUntilItIsReadAgain(Route route) throws IOException {
        open(
                route,
                builder -> builder.hook(given -> Optional.of(given.toBuilder()
                        .access(given.text().contains("merger") ? users("ann") : users("ann", "pat"))
                        .build())));
        give(users("ann", "pat"), TEXT);

        give(users("ann", "pat"), ENVELOPE);
        give(users("ann", "pat"), ENVELOPE);
        latchkey.user("pat").seesNothing();

        give(users("ann", "pat"), "lunch".getBytes(UTF_8));
        latchkey.user("pat").seesOnly(PAYROLL);
    }

    @ParameterizedTest
    @EnumSource
    void whatAHookLicensedForItsTextStaysClosedUntilItIsReadAgain(Route route) throws IOException {
        open(
                route,
                builder -> builder.hook(given -> Optional.of(given.toBuilder()
                        .licence(given.text().contains("merger") ? Optional.of(users("ann")) : Optional.empty())
                        .build())));
        give(users("ann", "pat"), TEXT);

        give(users("ann", "pat"), ENVELOPE);
        give(users("ann", "pat"), ENVELOPE);
        latchkey.user("pat").seesNothing();

        give(users("ann", "pat"), "lunch".getBytes(UTF_8));
        latchkey.user("pat").seesOnly(PAYROLL);
    }

    @ParameterizedTest
    @EnumSource
    void anAclThatAHookGivesWhateverTheTextHolds(Route route) throws IOException {
        open(
                route,
                builder -> builder.hook(given ->
                        Optional.of(Document.builder(given.url(), users("ann")).build())));
        give(Access.PUBLIC, TEXT);

        give(Access.PUBLIC, ENVELOPE);
        give(Access.PUBLIC, ENVELOPE);

        latchkey.visitor().seesNothing();
        assertThat(appliance
                        .search("payroll", Identity.user("ann"))
                        .hits()
                        .get(0)
                        .whyNoText())
                .isPresent();
    }

    @Test
    void aCrawledFileThatAHookDroppedStaysOut() throws IOException {
        open(
                Route.CRAWL,
                builder -> builder.hook(
                        given -> Optional.of(given).filter(it -> !it.text().contains("merger"))));
        give(Access.PUBLIC, TEXT);

        give(Access.PUBLIC, ENVELOPE);
        give(Access.PUBLIC, ENVELOPE);

        latchkey.visitor().seesNothing();
    }

    @ParameterizedTest
    @EnumSource
    void aNewPasswordOpensAnUnchangedFile(Route route) throws IOException {
        AtomicReference<String> password = new AtomicReference<>("wrong");
        open(
                route,
                builder -> builder.extraction(ExtractionRules.builder()
                        .password(FOLDER, password::get)
                        .build()));
        byte[] pdf = encryptedPdf();
        assertThat(give(Access.PUBLIC, pdf)).isOne();

        password.set("secret");

        assertThat(give(Access.PUBLIC, pdf)).isZero();
        latchkey.visitor().searching("intitle:merger").seesOnly(PAYROLL);
        latchkey.visitor().searching("inmeta:unreadable").seesNothing();
    }

    @ParameterizedTest
    @EnumSource
    void bothTheLicenceAndTheAclMustPermitAlsoWhenTheAclChangesWithoutARead(Route route) throws IOException {
        open(route, this::licensedToAnnAndBob);

        give(users("ann", "pat"), ENVELOPE);
        assertIsReadOnlyBy("ann");

        give(users("bob", "pat"), ENVELOPE);
        assertIsReadOnlyBy("bob");
        assertThat(decryptions).hasValue(1);
    }

    @Test
    void aLicenceNarrowsAPublicFileAndAnAclThatIsGivenLater() throws IOException {
        open(Route.CONNECTOR, this::licensedToAnnAndBob);

        give(Access.PUBLIC, ENVELOPE);
        assertIsReadOnlyBy("ann", "bob");

        appliance.update(changes -> changes.putAcl(PAYROLL, users("bob", "pat")));
        assertIsReadOnlyBy("bob");
    }

    @Test
    void aLicenceNarrowsAParentThatOverridesItsChildren() throws IOException {
        open(Route.CONNECTOR, this::licensedToAnnAndBob);
        give(Acl.builder().inheritFrom(FOLDER).build(), ENVELOPE);

        appliance.update(changes -> changes.putAcl(
                FOLDER,
                Acl.builder()
                        .permitUsers("ann", "pat")
                        .inheritance(Inheritance.PARENT_OVERRIDES)
                        .build()));

        assertIsReadOnlyBy("ann");
    }

    @Test
    void neitherAHookNorARuleThatPermitsAllOutranksALicence() throws IOException {
        open(
                Route.CONNECTOR,
                builder -> licensedToAnnAndBob(builder)
                        .hook(given -> Optional.of(Document.builder(given.url(), Access.SECURE)
                                .text(given.text())
                                .build()))
                        .authorization(AuthzTable.builder()
                                .add(AuthzRule.oneByOne("all", (user, url) -> Decision.PERMIT))
                                .build()));

        give(Access.SECURE, ENVELOPE);

        assertIsReadOnlyBy("ann", "bob");
    }

    @Test
    void anIndexThatCannotApplyALicenceGetsOnlyTheName() throws IOException {
        open(
                Route.CONNECTOR,
                builder -> licensedToAnnAndBob(builder).index(new ForwardingIndex(LuceneIndex.inMemory()) {}));

        assertThat(give(users("ann", "pat"), ENVELOPE)).isOne();

        latchkey.user("ann").searching("merger").seesNothing();
        latchkey.user("ann").searching("payroll").seesOnly(PAYROLL);
    }

    private void assertIsReadOnlyBy(String... readers) {
        latchkey.visitor().seesNothing();
        for (String name : Set.of("ann", "bob", "pat")) {
            boolean mayRead = Set.of(readers).contains(name);
            if (mayRead) {
                latchkey.user(name).searching("merger").seesOnly(PAYROLL);
            } else {
                latchkey.user(name).seesNothing();
            }
            assertThat(appliance.cachedCopy(PAYROLL, Identity.user(name)).isPresent())
                    .isEqualTo(mayRead);
            assertThat(appliance.explain(PAYROLL, Identity.user(name)).decision() == Decision.PERMIT)
                    .isEqualTo(mayRead);
        }
    }

    private ApplianceBuilder licensedToAnnAndBob(ApplianceBuilder builder) {
        return builder.extraction(ExtractionRules.builder()
                .decryptor(FOLDER, "1", (url, file) -> {
                    decryptions.incrementAndGet();
                    return Optional.of(
                            Decrypted.licensedTo(users("ann", "bob"), RawContent.of("", "text/plain", TEXT)));
                })
                .build());
    }

    private void open(Route by, UnaryOperator<ApplianceBuilder> settings) {
        route = by;
        appliance = latchkey.open(builder -> settings.apply(
                switch (by) {
                    case CRAWL -> builder.startAt(PAYROLL).fetcher(new GivenFile());
                    case FEED -> builder.follow(FOLDER);
                    case CONNECTOR -> builder.connector("it", (checkpoint, out) -> out.emit(givenItem()));
                }));
    }

    /** Returns the number of reported failures. */
    private long give(Access access, byte[] bytes) throws IOException {
        givenAccess = access;
        givenBytes = bytes;
        return switch (route) {
            case CRAWL -> appliance.crawlOnce().failed();
            case FEED ->
                appliance
                        .sources()
                        .feed(XmlFeedParser.create(), Bodies.fullFeed(givenItem()))
                        .rejected();
            case CONNECTOR -> appliance.sources().sync("it").rejected();
        };
    }

    private Item givenItem() {
        return Item.builder(PAYROLL, givenAccess)
                .metadata("owner", "finance")
                .body("application/octet-stream", () -> new ByteArrayInputStream(givenBytes))
                .build();
    }

    private static Acl users(String... names) {
        return Acl.builder().permitUsers(names).build();
    }

    private static byte[] encryptedPdf() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (PDDocument pdf = new PDDocument()) {
            pdf.getDocumentInformation().setTitle("The merger");
            pdf.protect(new StandardProtectionPolicy("owner", "secret", new AccessPermission()));
            pdf.save(bytes);
        }
        return bytes.toByteArray();
    }

    private final class GivenFile implements Fetcher {
        @Override
        public Set<String> schemes() {
            return Set.of("docs");
        }

        @Override
        public FetchResult fetch(FetchRequest request) {
            return Content.builder(new ByteArrayInputStream(givenBytes), givenAccess)
                    .metadata(Metadata.builder().add("owner", "finance").build())
                    .build();
        }
    }
}
