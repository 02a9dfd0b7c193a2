package dev.latchkey.crawl.internal.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.document.Document;
import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.index.IndexChange;
import dev.latchkey.index.IndexStore;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.index.StoredDocument;
import dev.latchkey.ingest.DocumentHook;
import dev.latchkey.limits.Limits;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Turns a draft into a change to an index: asks the host's hook, and applies the limits. Thread-safe. */
public final class Ingest {
    private static final int TITLE_BYTES = 1024;
    private static final int METADATA_NAME_BYTES = 256;
    private static final int METADATA_VALUE_BYTES = 8 * 1024;
    private static final int METADATA_VALUES = 2_000;
    private static final int MAX_BYTES_IN_A_CHAR = 3;

    private final Limits limits;
    private final Optional<DocumentHook> hook;
    private final InstantSource clock;
    private final boolean appliesLicences;

    /** False if there is a hook, and the sink keeps only its output. */
    private final boolean hasOriginals;

    /** An ingest step with the host's hook, if it has one, for an index. */
    public Ingest(Limits limits, Optional<DocumentHook> hook, IndexStore index, InstantSource clock) {
        this.clock = clock;
        this.limits = limits;
        this.hook = hook;
        this.appliesLicences = index.appliesLicences();
        this.hasOriginals = hook.isEmpty() || !(index instanceof PlainSink);
    }

    public boolean hasHook() {
        return hook.isPresent();
    }

    /** Whether the index keeps each document as it was before the hook. */
    public boolean hasOriginals() {
        return hasOriginals;
    }

    /**
     * A stored document as it was before the hook, to make a new draft from.
     *
     * @throws IllegalArgumentException if that is not known, since the hook must not see its own output
     */
    public Document originalOf(StoredDocument stored) {
        if (!hasOriginals) {
            throw new IllegalArgumentException(
                    "it has no content, and this sink does not keep what the hook was given");
        }
        return stored.original();
    }

    /**
     * The change that puts a draft into the index. For one that is left out, it keeps only an ACL that others may inherit from, or
     * else removes the earlier version.
     *
     * @param earlier the indexed version. It is asked for only if it matters
     * @throws IllegalArgumentException if its URL or its ACL is past a limit, or the index cannot apply its licence
     */
    public IndexChange.OfUrl prepare(Source source, Draft draft, Supplier<Optional<StoredDocument>> earlier) {
        Document given = draft.document();
        checkLength(given.url());
        Document titled = given.title().isBlank()
                ? given.toBuilder().title(Document.defaultTitle(given.url())).build()
                : given;
        boolean awaitsContent = draft.awaitedContent().isPresent();
        boolean hasNothingToShow =
                !draft.indexable() || (awaitsContent && given.text().isEmpty());
        Optional<Document> hooked = hasNothingToShow ? Optional.empty() : applyHook(titled);
        if (hooked.isEmpty()) {
            return awaitsContent ? placeholder(source, draft, titled) : leaveOut(source, draft);
        }
        if (!hooked.get().url().equals(given.url())) {
            throw new IllegalArgumentException("A hook may not change a document's URL, by which it is later removed");
        }
        Document indexed = toStore(licensed(hooked.get()), given);
        if (given.whyNoText().isPresent() && hook.isPresent() && mayLoseHooksRestriction(indexed, earlier.get())) {
            indexed = indexed.toBuilder().access(Acl.nobody()).build();
        }
        if (indexed.access() instanceof Acl acl) {
            check(given.url(), acl);
        }
        Document original = hooked.get().equals(titled) && indexed.access().equals(titled.access())
                ? indexed
                : toStore(titled, given);
        return new IndexChange.PutDocument(
                source,
                new StoredDocument(indexed, original),
                notesOn(draft),
                displacedBy(draft, hooked.get().access()));
    }

    /** Whether other ACLs may inherit from an access. */
    public static boolean isInheritable(Access access) {
        return access instanceof Acl acl && acl.inheritance() != Inheritance.LEAF_NODE;
    }

    /** Refuses an ACL if it or its URL is past a limit. */
    public void check(Url url, Acl acl) {
        checkLength(url);
        if (acl.size() > limits.aclPrincipals()) {
            throw new IllegalArgumentException(
                    "The ACL has more entries than the limit aclPrincipals of " + limits.aclPrincipals());
        }
    }

    /** Refuses a URL that is past the limit. */
    public void checkLength(Url url) {
        if (url.toString().length() > limits.urlLength()) {
            throw new IllegalArgumentException(
                    "The URL is longer than the limit urlLength of " + limits.urlLength() + " characters");
        }
    }

    /** A hook that builds its document anew loses neither the licence, nor the reason why there is no text. */
    private Optional<Document> applyHook(Document given) {
        if (hook.isEmpty()) {
            return Optional.of(given);
        }
        return hook.get()
                .apply(given)
                .map(hooked -> hooked.toBuilder()
                        .licence(hooked.licence().or(given::licence))
                        .whyNoText(hooked.whyNoText()
                                .or(given::whyNoText)
                                .filter(why -> hooked.text().isBlank()))
                        .build());
    }

    /** A document with a licence is never public. */
    private Document licensed(Document document) {
        if (document.licence().isEmpty()) {
            return document;
        }
        if (!appliesLicences) {
            throw new IllegalArgumentException("It has a licence, which this index cannot apply");
        }
        Acl licence = document.licence().get();
        check(document.url(), licence);
        return document.access().equals(Access.PUBLIC)
                ? document.toBuilder().access(licence).build()
                : document;
    }

    /** A hook may have restricted the earlier version for its text, and would not do so again for a version that has none. */
    private boolean mayLoseHooksRestriction(Document unread, Optional<StoredDocument> earlier) {
        return earlier.filter(stored -> stored.indexed().whyNoText().isEmpty()
                        || stored.indexed().access().equals(Acl.nobody()))
                .filter(stored -> losesHooksAccess(unread, stored) || losesHooksLicence(unread, stored))
                .isPresent();
    }

    private boolean losesHooksAccess(Document unread, StoredDocument earlier) {
        Access before = earlier.indexed().access();
        return (!hasOriginals || !before.equals(earlier.original().access()))
                && !before.equals(unread.access())
                && !before.equals(Access.PUBLIC);
    }

    private static boolean losesHooksLicence(Document unread, StoredDocument earlier) {
        Optional<Acl> before = earlier.indexed().licence();
        return !before.equals(earlier.original().licence()) && !before.equals(unread.licence());
    }

    private IndexChange.OfUrl leaveOut(Source source, Draft draft) {
        Url url = draft.document().url();
        if (draft.document().access() instanceof Acl acl && isInheritable(acl)) {
            check(url, acl);
            return new IndexChange.PutParent(source, url, acl, notesOn(draft), displacedBy(draft, acl));
        }
        return new IndexChange.Remove(url, Part.DOCUMENT);
    }

    /** Keeps what is known of a document until its content comes. The content may restrict it, so it is closed meanwhile, unless others inherit from it. */
    private IndexChange.OfUrl placeholder(Source source, Draft draft, Document known) {
        Access access = Access.SECURE;
        if (known.access() instanceof Acl acl) {
            check(known.url(), acl);
            access = isInheritable(acl) ? acl : Acl.nobody();
        }
        Document bare = Document.builder(known.url(), access)
                .title(Document.defaultTitle(known.url()))
                .build();
        return new IndexChange.PutDocument(
                source, new StoredDocument(bare, toStore(known, known)), notesOn(draft), displacedBy(draft, access));
    }

    private static Notes notesOn(Draft draft) {
        return Notes.ofDocument(
                        draft.retainedMetadata(), !draft.document().access().equals(Access.PUBLIC))
                .awaiting(draft.awaitedContent());
    }

    /** An ACL that the hook has set ranks between the others: it replaces one that a source gave, but not the host's. */
    private static Set<Part> displacedBy(Draft draft, Access indexed) {
        if (!(indexed instanceof Acl)) {
            return Set.of();
        }
        if (draft.document().access() instanceof Acl) {
            return draft.statesAcl() ? Part.GIVEN_ACLS : Set.of();
        }
        return Set.of(Part.SOURCE_ACL);
    }

    /** Applies the limits, and notes the time. A hook that builds its document anew loses none of the given one's marks. */
    private Document toStore(Document document, Document given) {
        String text = cut(document.text(), limits.textBytes());
        int bytesLeft = document.unquotedText().isEmpty() ? 0 : limits.textBytes() - text.getBytes(UTF_8).length;
        String unquoted = cut(document.unquotedText(), bytesLeft);
        boolean isCut = text.length() < document.text().length()
                || unquoted.length() < document.unquotedText().length();
        Metadata metadata = cut(document.metadata());
        return document.toBuilder()
                .title(cut(document.title().strip(), TITLE_BYTES))
                .text(text, Section.upTo(text.length(), document.sections()))
                .unquotedText(unquoted)
                .truncated(isCut || given.truncated() || document.truncated())
                .mediaType(cut(document.mediaType(), METADATA_NAME_BYTES))
                .metadata(metadata)
                .own(ownOf(document, given))
                .indexed(Optional.of(clock.instant()))
                .build();
    }

    /** It could repeat what a hook has taken out, so it stays only where the title and the metadata are as given. */
    private static Optional<Document.Own> ownOf(Document document, Document given) {
        boolean isAsGiven = document.metadata().equals(given.metadata())
                && (given.title().isBlank() || document.title().equals(given.title()));
        return given.own()
                .filter(own -> isAsGiven)
                .map(own -> new Document.Own(cut(own.title().strip(), TITLE_BYTES), cut(own.metadata())));
    }

    /** Keeps the first values of each name, so that a long list under one name does not crowd out the others. */
    private static Metadata cut(Metadata metadata) {
        if (isSmall(metadata)) {
            return metadata;
        }
        int valuesPerName = Math.max(1, METADATA_VALUES / Math.max(1, longLists(metadata)));
        Metadata.Builder kept = Metadata.builder();
        metadata.asMap().entrySet().stream()
                .limit(METADATA_VALUES)
                .forEach(named -> named.getValue().stream()
                        .limit(valuesPerName)
                        .forEach(value -> kept.add(
                                cut(metadata.spellingOf(named.getKey()), METADATA_NAME_BYTES),
                                cut(value, METADATA_VALUE_BYTES))));
        return kept.build();
    }

    private static boolean isSmall(Metadata metadata) {
        int count = 0;
        int longest = 0;
        for (Map.Entry<String, List<String>> named : metadata.asMap().entrySet()) {
            count += named.getValue().size();
            for (String value : named.getValue()) {
                longest = Math.max(longest, value.length());
            }
            if (named.getKey().length() * MAX_BYTES_IN_A_CHAR > METADATA_NAME_BYTES) {
                return false;
            }
        }
        return count <= METADATA_VALUES && longest <= METADATA_VALUE_BYTES / MAX_BYTES_IN_A_CHAR;
    }

    private static int longLists(Metadata metadata) {
        return (int) metadata.asMap().values().stream()
                .filter(values -> values.size() > 1)
                .count();
    }

    /** The longest beginning of a text that fits in so many bytes of UTF-8. */
    private static String cut(String text, int bytes) {
        if (text.length() <= bytes / MAX_BYTES_IN_A_CHAR) {
            return text;
        }
        CharBuffer unread = CharBuffer.wrap(text);
        UTF_8.newEncoder().onMalformedInput(CodingErrorAction.REPLACE).encode(unread, ByteBuffer.allocate(bytes), true);
        return text.substring(0, unread.position());
    }
}
