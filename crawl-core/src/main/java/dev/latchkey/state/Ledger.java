package dev.latchkey.state;

import dev.latchkey.access.Principal;
import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.DirectoryConnector;
import dev.latchkey.source.Source;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Which source gave what to the index, and where each source stands. Thread-safe.
 *
 * <p>The writer {@linkplain #claim claims} an entry before the index may change for it, and {@linkplain #confirm confirms} it once
 * the index has committed. So after a crash, everything in the index has an owner, and no entry is trusted too early. Crawled pages
 * have no entries: the {@link IndexedCopy} of their link does that job.
 */
public interface Ledger {
    /** What an entry is about. */
    sealed interface Key {
        Part part();
    }

    /**
     * One part of what a URL holds.
     *
     * @param source whose it is, if the part {@linkplain Part#isPerSource is per source}
     */
    record UrlKey(Url url, Part part, Optional<Source> source) implements Key {

        /** The key of a part that all sources share. */
        public UrlKey(Url url, Part part) {
            this(url, part, Optional.empty());
        }

        /** The key under which a source writes a part. */
        public static UrlKey of(Url url, Part part, Source source) {
            return new UrlKey(url, part, part.isPerSource() ? Optional.of(source) : Optional.empty());
        }
    }

    /** One source's definition of a group. Spellings of a group that ignores case share an entry. */
    record GroupKey(Source source, Principal group) implements Key {
        @Override
        public Part part() {
            return Part.GROUP;
        }
    }

    /** How an entry stands to the index. */
    enum Status {
        /** It is claimed, and the index may or may not have it. */
        PENDING,
        /** The index has committed it. */
        STORED,
        /** Its source still gives it, but a later write has taken its place in the index. */
        REPLACED,
        /** Its removal is claimed. The entry goes when that is confirmed. */
        WITHDRAWN
    }

    /**
     * One thing that a source has given.
     *
     * @param pass the last of the source's full passes that listed it
     * @param token the fencing token of its claim; once it is stored, the number of the commit that holds it
     * @param checksums by which the source can tell that it has not changed
     */
    record Entry(Key key, Source source, long pass, Status status, long token, Checksums checksums, Notes notes) {
        /** Whether its source still gives it. */
        public boolean isLive() {
            return status != Status.WITHDRAWN;
        }

        /** Whether its source still gives it, and nothing later has taken its place in the index. */
        public boolean isInPlace() {
            return status == Status.PENDING || status == Status.STORED;
        }

        /** Whether it is pending with no claim that could be confirmed: the index has refused it, or is not the one that had it. */
        public boolean isDistrusted() {
            return status == Status.PENDING && token == 0;
        }
    }

    /**
     * Where a source stands.
     *
     * @param pass the number of its last full pass
     * @param inFullPass whether that pass has yet to end
     * @param checkpoint where its next pass starts
     * @param lastCheckpoint the last checkpoint that it gave, even if an unreadable body held that back
     * @param lastFullPass when a full pass last ended
     * @param lastPass when a pass of any kind last ended
     * @param pausedUntil the end of the pause that the repository asked for
     * @param directories the directories whose users have been barred until their groups were listed
     */
    record Progress(
            long pass,
            boolean inFullPass,
            Optional<String> checkpoint,
            Optional<String> lastCheckpoint,
            Optional<Instant> lastFullPass,
            Optional<Instant> lastPass,
            Optional<Instant> pausedUntil,
            Set<DirectoryConnector.Directory> directories) {
        public static final Progress NONE = new Progress(
                0,
                false,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Set.of());
    }

    /** Takes entries one by one. */
    interface Visitor {
        void accept(Entry entry) throws IOException;
    }

    /** The entries of a URL: at most one for each key. */
    List<Entry> find(Url url) throws IOException;

    /** The entries of the ACLs that sources have given to this URL with any query after it. */
    List<Entry> findAclsWithQuery(Url url) throws IOException;

    /** The entries of a group: at most one for each source. */
    List<Entry> find(Principal group) throws IOException;

    /**
     * Makes some edits, in order and all or none.
     *
     * @param lease the lease that this process must have, where the state is shared
     * @return the fencing token for the writes to the index that follow
     * @throws LeaseLostException if this process does not have the lease
     */
    long claim(Optional<Lease> lease, List<LedgerEdit> edits) throws IOException;

    /** Notes that a commit holds the writes that were claimed under some tokens. An entry that was claimed again since is left. */
    void confirm(Collection<Long> tokens, long commitNumber) throws IOException;

    /**
     * Some of a source's entries that no pass has listed since this one. ACLs and groups come only when no others are left, so that
     * no document outlasts its ACL. Large entries come fewer at a time.
     */
    List<Entry> olderThan(Source source, long pass, int limit) throws IOException;

    /** Visits the entries that are pending or withdrawn. The visitor may use the ledger. */
    void forEachUnconfirmed(Visitor visitor) throws IOException;

    /** How many documents a source has in the index. */
    long countDocuments(Source source) throws IOException;

    /** The sources that have entries. The mark on a crawled page that a source has deleted does not count. */
    Set<Source> sources() throws IOException;

    /** Where a source stands; {@link Progress#NONE} for an unknown one. */
    Progress progressOf(Source source) throws IOException;

    /**
     * Saves where a source stands.
     *
     * @throws LeaseLostException if the state is shared, and this process does not have the source's lease
     */
    void saveProgress(Source source, Progress progress) throws IOException;

    /** Counts a failure to read an item's body in a pass, and returns how many there have been in a row. */
    int countFailure(Source source, Url url, long pass) throws IOException;

    /** Forgets the failures of one body. */
    void forgetFailures(Source source, Url url) throws IOException;

    /** Forgets the failures of the bodies that have not failed since a pass began. */
    void forgetFailuresBefore(Source source, long pass) throws IOException;
}
