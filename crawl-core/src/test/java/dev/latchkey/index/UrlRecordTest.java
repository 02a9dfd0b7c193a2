package dev.latchkey.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.net.URL;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class UrlRecordTest {
    private static final Url URL = Url.of("test://docs/a");
    private static final Source WIKI = Source.connector("wiki");
    private static final AccessRef OWN = new AccessRef("own");
    private static final AccessRef BY_HOST = new AccessRef("by host");
    private static final AccessRef BY_WIKI = new AccessRef("by wiki");
    private static final Notes NOTES = new Notes(
            Metadata.builder().add("team", "hr").build(),
            Optional.of(Url.of("https://example.com/a")),
            true,
            true,
            false);

    @Test
    void aBlankRecordHoldsNoAccessAndIsNotClosed() {
        assertThat(UrlRecord.BLANK.access()).isEmpty();
        assertThat(UrlRecord.BLANK.isClosed()).isFalse();
        assertThat(UrlRecord.BLANK.owner()).isEmpty();
        assertThat(apply(UrlRecord.BLANK, new IndexChange.Hide(URL))).isEqualTo(UrlRecord.BLANK);
    }

    @Test
    void aGivenAclOutlivesNewVersionsAndRemovalOfTheDocument() {
        UrlRecord record = give(put(UrlRecord.BLANK, WIKI, AccessRef.PUBLIC), Source.HOST, BY_HOST);

        assertThat(put(record, WIKI, AccessRef.PUBLIC).access()).contains(BY_HOST);
        assertThat(put(record, WIKI, OWN).access()).contains(BY_HOST);
        assertThat(remove(record, Part.DOCUMENT).access()).contains(BY_HOST);
        assertThat(record.ownAccess()).isEqualTo(AccessRef.PUBLIC);
    }

    @Test
    void theLaterGivenAclIsInForceAndTheOtherReturnsWhenItIsWithdrawn() {
        UrlRecord wikiLast = give(give(UrlRecord.BLANK, Source.HOST, BY_HOST), WIKI, BY_WIKI);
        UrlRecord hostLast = give(wikiLast, Source.HOST, BY_HOST);

        assertThat(put(wikiLast, WIKI, OWN).access()).contains(BY_WIKI);
        assertThat(put(hostLast, WIKI, OWN).access()).contains(BY_HOST);
        assertThat(remove(wikiLast, Part.SOURCE_ACL).access()).contains(BY_HOST);
        assertThat(remove(hostLast, Part.HOST_ACL).access()).contains(BY_WIKI);
    }

    @Test
    void aDocumentEndsOnlyTheGivenAclsThatItDisplaces() {
        UrlRecord given = give(give(UrlRecord.BLANK, Source.HOST, BY_HOST), WIKI, BY_WIKI);

        assertThat(put(given, WIKI, OWN, Part.SOURCE_ACL).access()).contains(BY_HOST);
        assertThat(put(given, WIKI, OWN, Part.SOURCE_ACL, Part.HOST_ACL).access())
                .contains(OWN);
    }

    @Test
    void withdrawingAGivenAclRestoresPublicAccessButNoOlderAcl() {
        UrlRecord wasPublic = give(put(UrlRecord.BLANK, WIKI, AccessRef.PUBLIC), Source.HOST, BY_HOST);
        UrlRecord hadAcl = give(put(UrlRecord.BLANK, WIKI, OWN), Source.HOST, BY_HOST);

        assertThat(remove(wasPublic, Part.HOST_ACL).access()).contains(AccessRef.PUBLIC);
        assertThat(remove(hadAcl, Part.HOST_ACL).access()).contains(AccessRef.SECURE);
        assertThat(remove(hadAcl, Part.SOURCE_ACL)).isEqualTo(hadAcl);
    }

    @Test
    void aParentIsClosedWhenAnAclGivenOverItIsWithdrawn() {
        UrlRecord parent =
                UrlRecord.BLANK.after(new IndexChange.PutParent(WIKI, URL, Acl.nobody(), Notes.NONE, Set.of()), OWN);

        assertThat(parent.isDocument()).isFalse();
        assertThat(parent.access()).contains(OWN);
        assertThat(remove(give(parent, Source.HOST, BY_HOST), Part.HOST_ACL).isClosed())
                .isTrue();
    }

    @Test
    void aHiddenDocumentIsClosedAndKeepsItsOwnerUntilItIsPutAgain() {
        UrlRecord hidden = apply(put(UrlRecord.BLANK, WIKI, AccessRef.PUBLIC), new IndexChange.Hide(URL));

        assertThat(hidden.isClosed()).isTrue();
        assertThat(hidden.access()).isEmpty();
        assertThat(hidden.owner()).contains(WIKI);
        assertThat(put(hidden, WIKI, AccessRef.PUBLIC).access()).contains(AccessRef.PUBLIC);
    }

    @Test
    void anErasedUrlKeepsNoTextAndTakesNoDocumentUntilItIsAllowed() {
        IndexChange.OfUrl order = new IndexChange.PutCrawlOrder(WIKI, URL, NOTES);
        UrlRecord erased = apply(apply(put(UrlRecord.BLANK, WIKI, OWN), order), new IndexChange.Erase(URL));

        assertThat(erased.isClosed()).isTrue();
        assertThat(erased.slots()).extracting(UrlRecord.Slot::notes).containsExactly(NOTES.withoutText(), Notes.NONE);
        assertThat(apply(erased, order)).isEqualTo(erased);
        assertThat(put(erased, WIKI, OWN)).isEqualTo(erased);
        assertThat(put(remove(erased, Part.ERASURE), WIKI, OWN).isDocument()).isTrue();
    }

    @Test
    void aCrawledPageBelongsToTheSourceThatOrderedIt() {
        UrlRecord ordered = apply(UrlRecord.BLANK, new IndexChange.PutCrawlOrder(WIKI, URL, NOTES));
        UrlRecord crawled = put(ordered, Source.CRAWL, OWN);

        assertThat(crawled.connector()).contains("wiki");
        assertThat(put(ordered, Source.HOST, OWN).owner()).contains(Source.HOST);
        assertThat(apply(crawled, new IndexChange.PutCrawlOrder(WIKI, URL, Notes.WITHHELD))
                        .owner())
                .contains(Source.CRAWL);
    }

    @Test
    void aFormat1RecordIsTheHostsUntilItsPartsAreAttributed() {
        UrlRecord legacy = UrlRecord.ofFormat1(UrlRecord.State.DOCUMENT, AccessRef.PUBLIC, Optional.of(BY_WIKI));
        UrlRecord attributed = apply(
                apply(legacy, new IndexChange.Attribute(URL, Part.DOCUMENT, WIKI, NOTES)),
                new IndexChange.Attribute(URL, Part.HOST_ACL, WIKI, Notes.NONE));

        assertThat(legacy.owner()).contains(Source.HOST);
        assertThat(attributed).isEqualTo(give(put(UrlRecord.BLANK, WIKI, AccessRef.PUBLIC), WIKI, BY_WIKI));
        assertThat(apply(attributed, new IndexChange.Attribute(URL, Part.DOCUMENT, Source.CRAWL, Notes.NONE)))
                .isEqualTo(attributed);
    }

    @Test
    void attributingAnOldAclDoesNotOverwriteANewerOne() {
        UrlRecord legacy = UrlRecord.ofFormat1(UrlRecord.State.NOTHING, AccessRef.SECURE, Optional.of(OWN));

        UrlRecord record =
                apply(give(legacy, WIKI, BY_WIKI), new IndexChange.Attribute(URL, Part.HOST_ACL, WIKI, Notes.NONE));

        assertThat(record.access()).contains(BY_WIKI);
    }

    private static UrlRecord put(UrlRecord record, Source source, AccessRef access, Part... displaces) {
        StoredDocument document =
                StoredDocument.of(Document.builder(URL, Access.SECURE).build());
        return twice(record, new IndexChange.PutDocument(source, document, NOTES, Set.of(displaces)), access);
    }

    private static UrlRecord give(UrlRecord record, Source source, AccessRef acl) {
        return twice(record, new IndexChange.PutAcl(source, URL, Acl.nobody()), acl);
    }

    private static UrlRecord remove(UrlRecord record, Part part) {
        return apply(
                record,
                part.isGivenAcl()
                        ? new IndexChange.RemoveAcl(part == Part.HOST_ACL ? Source.HOST : WIKI, URL)
                        : new IndexChange.Remove(URL, part));
    }

    private static UrlRecord apply(UrlRecord record, IndexChange.OfUrl change) {
        return twice(record, change, AccessRef.SECURE);
    }

    /** Every change in these tests also proves that repeating it changes nothing. */
    private static UrlRecord twice(UrlRecord record, IndexChange.OfUrl change, AccessRef access) {
        UrlRecord once = record.after(change, access);
        assertThat(once.after(change, access)).isEqualTo(once);
        return once;
    }
}
