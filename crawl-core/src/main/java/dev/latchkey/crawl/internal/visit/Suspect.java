package dev.latchkey.crawl.internal.visit;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.document.Document;
import dev.latchkey.extract.Extraction;
import dev.latchkey.state.CauseCode;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/**
 * A page that may be a {@linkplain StandIns stand-in}, with what can be told of it before its site is asked more.
 *
 * @param notices what it reads like, by words that its indexed version did not have
 * @param earlier the indexed version, if there is one and its words were others
 */
record Suspect(
        Job job, Extraction page, Wording wording, Access access, Set<Notice> notices, Optional<Earlier> earlier) {
    private static final int MIN_WORDS_LOST = 3;
    private static final int MAX_WORDS_OF_A_NOTICE = 60;

    /** What matters of an indexed version. */
    record Earlier(Wording wording, Access access, String mediaType) {

        /** A title that stands in for a missing one is made of the URL, and is none of the page's words. */
        static Earlier of(Document document) {
            boolean hasTitle = !document.title().equals(Document.defaultTitle(document.url()));
            return new Earlier(
                    Wording.of(hasTitle ? document.title() : "", document.text()),
                    document.access(),
                    document.mediaType());
        }
    }

    /** Empty unless a page reads like a notice, has lost words or its ACL, or answers where there was no page before. */
    static Optional<Suspect> of(Job job, ExtractedPage page, Access access, Optional<Document> indexed) {
        // A page that is new to the index is spared its wording, unless it turns out to be a suspect.
        Optional<Wording> compared = indexed.map(old -> Wording.of(page));
        Optional<Earlier> earlier =
                indexed.map(Earlier::of).filter(old -> !old.wording().isSameAs(compared.orElseThrow()));
        // If the indexed version says the same, it may be the very notice, and its words excuse nothing.
        String known = job.url()
                + earlier.flatMap(old -> indexed)
                        .map(old -> ' ' + old.title() + ' ' + old.text())
                        .orElse("");
        Set<Notice> notices = Notice.in(page.extraction(), known);
        boolean readsLikeOne = notices.contains(Notice.MAINTENANCE) || notices.contains(Notice.NOT_FOUND);
        boolean isUnexpected = indexed.isEmpty()
                && !job.isFirstVisit()
                && !page.robots().noIndex()
                && !job.linksOnly()
                && job.known().causeCode() != CauseCode.HOOK;
        if (!readsLikeOne && !isUnexpected && earlier.isEmpty()) {
            return Optional.empty();
        }
        Wording wording = compared.orElseGet(() -> Wording.of(page));
        return Optional.of(new Suspect(job, page.extraction(), wording, access, notices, earlier))
                .filter(suspect ->
                        readsLikeOne || isUnexpected || suspect.isBlatant() || suspect.mayBeNoticeAmongMenus());
    }

    boolean says(Notice notice) {
        return notices.contains(notice);
    }

    Suspect alsoSaying(Notice notice) {
        Set<Notice> more = EnumSet.of(notice);
        more.addAll(notices);
        return new Suspect(job, page, wording, access, more, earlier);
    }

    /** Whether the indexed version had an ACL or was secure, and this is open to more. */
    boolean losesRestriction() {
        return earlier.map(Earlier::access)
                .filter(before -> !(access instanceof Acl) && !access.equals(before) && !before.equals(Access.PUBLIC))
                .isPresent();
    }

    /** Whether it may shut out readers of the indexed version. */
    boolean restricts() {
        return !losesRestriction()
                && !access.equals(Access.PUBLIC)
                && earlier.filter(old -> old.access().equals(access)).isEmpty();
    }

    /** Whether it has lost its restriction, or most of its words. */
    boolean isBlatant() {
        return losesRestriction()
                || earlier.map(Earlier::wording)
                        .filter(old ->
                                2 * old.countBeyond(wording) > old.words().size())
                        .isPresent();
    }

    private boolean mayBeNoticeAmongMenus() {
        return earlier.map(Earlier::wording)
                .filter(old ->
                        old.countBeyond(wording) >= MIN_WORDS_LOST && wording.countBeyond(old) <= MAX_WORDS_OF_A_NOTICE)
                .isPresent();
    }
}
