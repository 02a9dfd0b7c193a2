package dev.latchkey.feed;

import static dev.latchkey.feed.Feeds.DOCS;
import static dev.latchkey.feed.Feeds.feed;
import static dev.latchkey.feed.Feeds.full;
import static dev.latchkey.feed.Feeds.incremental;
import static dev.latchkey.feed.Feeds.permit;
import static dev.latchkey.feed.Feeds.record;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.latchkey.access.Identity;
import dev.latchkey.search.Hit;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.PassReport;
import dev.latchkey.source.PassReport.Rejection;
import dev.latchkey.testkit.LatchkeyExtension;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ContentFeedTest {
    private static final String A = DOCS + "a";
    private static final String B = DOCS + "b";
    private static final String PAY = "<content>pay</content>";
    private static final String FOR_ANN = "<acl>" + permit("user", "ann") + "</acl>";

    @RegisterExtension
    LatchkeyExtension latchkey = new LatchkeyExtension();

    @BeforeEach
    void open() {
        latchkey.open(builder -> builder.follow(DOCS).doNotCrawl("contains:private"));
    }

    @Test
    void aFullFeedReplacesItsOwnSourceAlone() {
        apply(full(record("a", "pay"), record("b", "pay")));
        apply(feed("other", "full", record("c", "pay")));

        PassReport report = apply(full(record("a", "pay")));

        assertThat(report)
                .extracting(PassReport::unchanged, PassReport::removed)
                .containsExactly(1L, 1L);
        latchkey.visitor().searching("pay").seesOnly(A, DOCS + "c");
        assertThat(latchkey.appliance().sources().removeFeed("other").removed()).isOne();
        latchkey.visitor().seesOnly(A);
    }

    @Test
    void anIncrementalFeedChangesWhatItNamesInOrder() {
        apply(full(record("a", "pay"), record("b", "pay")));

        apply(incremental(
                record("b", "action='delete'", ""),
                record("c", "one"),
                record("c", "two"),
                record("d", "one"),
                record("d", "action='delete'", ""),
                record("a", "action='delete'", ""),
                record("a", "pay")));

        latchkey.visitor().seesOnly(A, DOCS + "c").searching("one").seesNothing();
    }

    @Test
    void aTruncatedFullFeedRemovesNothingUntilAWholeOneComes() {
        apply(full(record("a", "pay"), record("b", "pay")));
        String next = full(record("c", "pay"));

        assertThat(apply(next.substring(0, next.length() - 3)).failure().orElseThrow())
                .contains("line 3", "cut short");
        latchkey.visitor().seesOnly(A, B, DOCS + "c");

        apply(full(record("b", "pay")));
        latchkey.visitor().seesOnly(B);
    }

    @Test
    void aRejectedRecordKeepsItsEarlierVersionAndIsReportedWithItsLine() {
        apply(full(record("a", "old")));

        PassReport report = apply(full(
                record("b", "new"),
                record("a", "last-modified='soon'", "<content>new</content>"),
                record("private", "new"),
                "<record url='http://elsewhere.example.com/' mimetype='text/plain'>" + PAY + "</record>"));

        assertThat(report.rejections())
                .extracting(Rejection::line, Rejection::url)
                .containsExactly(tuple(3L, A), tuple(4L, DOCS + "private"), tuple(5L, "http://elsewhere.example.com/"));
        latchkey.visitor().seesOnly(A, B).searching("old").seesOnly(A);
    }

    @Test
    void aRecordIsNeverIndexedWithoutItsBadAcl() {
        PassReport report = apply(full(
                record("a", "", "<acl><principal scope='user' access='allow'>ann</principal></acl>" + PAY),
                record("b", "", "<metadata><meta name='google:aclinheritancetype' content='odd'/></metadata>" + PAY)));

        assertThat(report.rejected()).isEqualTo(2);
        latchkey.visitor().seesNothing();
        latchkey.user("ann").seesNothing();
    }

    @Test
    void aRejectedRecordThatSpeaksOfAccessDoesNotLeaveItsEarlierVersionOpen() {
        apply(full(record("a", "pay"), record("b", "pay")));

        apply(full(
                record("a", "last-modified='soon'", FOR_ANN + PAY),
                record("b", "", "<acl><principal access='permit'>ann</principal></acl>" + PAY)));
        latchkey.visitor().seesNothing();

        apply(full(record("a", "", FOR_ANN + PAY), record("b", "pay")));
        latchkey.user("ann").seesOnly(A, B);
        latchkey.visitor().seesOnly(B);
    }

    @Test
    void aRejectedRecordKeepsItsEarlierReadersOnlyIfItNamesThemStill() {
        String forBob = "<acl>" + permit("user", "bob") + "</acl>";
        apply(full(record("a", "", FOR_ANN + PAY), record("b", "", FOR_ANN + PAY), record("c", "", FOR_ANN + PAY)));

        apply(full(
                record("a", "last-modified='soon'", FOR_ANN + PAY),
                record("b", "last-modified='soon'", forBob + PAY),
                record("c", "", "<acl><principal>bob</principal></acl>" + PAY)));

        latchkey.user("ann").seesOnly(A);
    }

    @Test
    void aRejectedRecordThatDropsItsAclDoesNotKeepItsEarlierReaders() {
        apply(full(record("a", "", FOR_ANN + PAY)));

        apply(full(record("a", "authmethod='httpbasic' last-modified='soon'", PAY)));

        latchkey.user("ann").seesNothing();
    }

    @Test
    void aclsComeInRecordsInMetadataAndAlone() {
        apply(full(
                record("a", "", "<acl inherit-from='" + DOCS + "folder'/>" + PAY),
                record("b", "", "<metadata><meta name='google:aclusers' content='bob'/></metadata>" + PAY),
                record("c", "authmethod='ntlm'", PAY),
                "<acl url='" + DOCS + "folder' inheritance-type='child-overrides'>" + permit("group", "hr")
                        + "</acl>"));

        latchkey.visitor().seesNothing();
        latchkey.user("bob").seesOnly(B);
        latchkey.user("ann", "hr").seesOnly(A);

        apply(incremental("<acl url='" + DOCS + "folder' inheritance-type='child-overrides'/>"));
        latchkey.user("ann", "hr").seesNothing();
    }

    @Test
    void aRecordWithoutContentKeepsTheTextAndCannotMakeItPublic() {
        apply(full(record("a", "", FOR_ANN + "<metadata><meta name='team' content='red'/></metadata>" + PAY)));

        apply(incremental(record(
                "a",
                "displayurl='https://show.example.com/a'",
                "<metadata><meta name='team' content='blue'/></metadata>")));

        latchkey.visitor().seesNothing();
        assertThat(latchkey.appliance().search("pay", Identity.user("ann")))
                .extracting(Hit::displayUrl, hit -> hit.metadata().all("team").toString())
                .containsExactly(tuple("https://show.example.com/a", "[blue]"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<record url='%s' action='update'><acl/></record>",
                "<recrod url='%s'><acl/></recrod>",
                "<record url='%s'><metadata><acl/></metadata></record>",
                "<record url='%s'><metadata><meta name='google:aclusers' content='ann' encoding='none'/></metadata></record>"
            })
    void aSlipBeforeTheAclStillClosesAPublicVersion(String entry) {
        apply(full(record("a", "pay")));

        assertThat(apply(incremental(entry.formatted(A))).rejected()).isOne();

        latchkey.visitor().seesNothing();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "&more;",
                "<record url='" + B + "'><acl><principal scope='user' access='permit'>ann</principal>&more;</acl>" + PAY
                        + "</record>"
            })
    void anEntityInThePlaceOfElementsIsNotTakenForNothing(String entry) {
        apply(full(record("a", "pay")));

        PassReport report = apply("<!DOCTYPE gsafeed [<!ENTITY more SYSTEM 'more.xml'>]>" + full(entry));

        assertThat(report.failure()).hasValue("line 2: the entity &more; is not read: write out what it stands for");
        latchkey.user("ann").seesOnly(A);
    }

    @Test
    void aFullFeedOfGroupsForgetsThoseThatItOmits() {
        apply(full(record("a", "", "<acl>" + permit("group", "hr") + "</acl>" + PAY)));

        applyGroups(
                "<membership><principal scope='GROUP'>hr</principal><members><principal scope='USER'>ann</principal></members></membership>");
        latchkey.user("ann").seesOnly(A);

        applyGroups("");
        latchkey.user("ann").seesNothing();
    }

    @Test
    void aGroupsActionIsForTheRecordsThatHaveNone() {
        apply(full(record("a", "pay"), record("b", "pay")));

        apply(incremental(record("a", "", ""), record("b", "action='add'", PAY))
                .replace("<group>", "<group action='delete'>"));

        latchkey.visitor().seesOnly(B);
    }

    @Test
    void removingASourcesGroupsKeepsItsDocuments() {
        apply(full(record("a", "", "<acl>" + permit("group", "hr") + "</acl>" + PAY)));
        applyGroups(
                "<membership><principal scope='GROUP'>hr</principal><members><principal scope='USER'>ann</principal></members></membership>");
        latchkey.user("ann").seesOnly(A);

        latchkey.appliance().sources().removeGroups("docs");

        latchkey.user("ann").seesNothing();
        latchkey.user("bob", "hr").seesOnly(A);
    }

    @Test
    void aPasswordInARecordsUrlStaysOutOfTheReport() {
        PassReport report = apply(full(
                "<record url='http://ann:swordfish@elsewhere.example.com/'/>",
                "<record url='http://ann:swordfish@bad host:port/'/>",
                record("a", "displayurl='http://ann:swordfish@bad host:port/'", PAY)));

        assertThat(report.rejections()).hasSize(3).asString().doesNotContain("swordfish");
    }

    @Test
    void fedContentThatAsksNotToBeIndexedIsStillAParent() {
        String child = record("a", "", "<acl inherit-from='" + DOCS + "folder'/>" + PAY);
        apply(full(
                child,
                "<record url='" + DOCS + "folder' mimetype='text/html'><acl inheritance-type='child-overrides'>"
                        + permit("user", "ann")
                        + "</acl><content>&lt;meta name=robots content=noindex></content></record>"));
        latchkey.user("ann").seesOnly(A);

        apply(full(child));
        latchkey.user("ann").seesNothing();
    }

    @Test
    void anAclInOldMetadataDoesNotUndoALaterOne() {
        apply(full(record("a", "", "<metadata><meta name='google:aclusers' content='bob'/></metadata>" + PAY)));
        apply(incremental("<acl url='" + A + "'>" + permit("user", "ann") + "</acl>"));

        apply(incremental(record("a", "new")));

        latchkey.user("bob").seesNothing();
        latchkey.user("ann").searching("new").seesOnly(A);
    }

    @Test
    void anAclThatStandsAloneStillDoesAfterARecordWithoutContent() {
        apply(full(record("a", "pay"), record("b", "pay")));
        apply(feed(
                "acls",
                "full",
                "<acl url='" + A + "'>" + permit("user", "ann") + "</acl>",
                "<acl url='" + B + "'>" + permit("user", "ann") + "</acl>"));
        String red = "<metadata><meta name='team' content='red'/></metadata>";
        apply(incremental(record("a", "", red), record("b", "", red)));

        apply(incremental(record("a", "new")));
        latchkey.visitor().seesNothing();

        latchkey.appliance().sources().removeFeed("acls");
        latchkey.visitor().seesOnly(A, B);
    }

    @ParameterizedTest
    @CsvSource({
        "corp/HR, INSENSITIVE, corp/hr, INSENSITIVE",
        "corp/hr, SENSITIVE, corp/hr, INSENSITIVE",
        "corp/hr, INSENSITIVE, corp/hr, SENSITIVE",
        "hr@corp, SENSITIVE, corp/hr, SENSITIVE"
    })
    void aGroupThatIsSpeltAnewIsNotForgottenAsOmitted(String first, String firstCase, String next, String nextCase) {
        String membership =
                "<membership><principal scope='GROUP' case-sensitivity-type='EVERYTHING_CASE_%s'>%s</principal>"
                        + "<members><principal scope='USER'>ann</principal></members></membership>";
        apply(full(record("a", "", "<acl>" + permit("group", "corp/hr") + "</acl>" + PAY)));
        applyGroups(membership.formatted(firstCase, first));

        applyGroups(membership.formatted(nextCase, next));
        latchkey.user("ann").seesOnly(A);

        applyGroups("");
        latchkey.user("ann").seesNothing();
    }

    @Test
    void aFullFeedWithAnEntryThatNamesNoUrlRemovesNothing() {
        apply(full(record("a", "pay"), record("b", "pay")));

        PassReport report = apply(full(record("a", "pay"), "<records>" + record("b", "pay") + "</records>"));

        assertThat(report.failure().orElseThrow()).contains("line 3");
        latchkey.visitor().seesOnly(A, B);
    }

    private void applyGroups(String memberships) {
        latchkey.appliance()
                .sources()
                .feed(
                        XmlFeedParser.create(),
                        Feeds.bytes("<xmlgroups>" + memberships + "</xmlgroups>"),
                        Optional.of(new FeedHeader("docs", FeedHeader.Type.FULL_GROUPS)));
    }

    private PassReport apply(String feed) {
        return Feeds.apply(latchkey.appliance(), feed);
    }
}
