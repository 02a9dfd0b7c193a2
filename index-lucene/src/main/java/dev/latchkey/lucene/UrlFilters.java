package dev.latchkey.lucene;

import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/**
 * A Bloom filter of the URLs in each segment. Every write first looks up its URL's record, and nearly all segments lack that URL:
 * the filter says so far sooner than the terms dictionary. It takes two bytes for each URL. Thread-safe.
 */
final class UrlFilters {
    private static final int URLS_PER_WORD = 4;

    /** A filter is built when look-ups in its segment have cost about what building it will. */
    private static final int URLS_PER_LOOKUP = 32;

    private final Map<IndexReader.CacheKey, Filter> bySegment = new ConcurrentHashMap<>();

    /** Where the record of a URL is, among the segments of a reader. */
    Optional<Location> find(IndexReader reader, Url url) throws IOException {
        Term key = new Term(Fields.URL, url.toString());
        long hash = hashOf(key.bytes());
        for (LeafReaderContext leaf : reader.leaves()) {
            LeafReader segment = leaf.reader();
            Optional<Location> found =
                    filterOf(segment).mayHold(segment, hash) ? Location.findIn(segment, key) : Optional.empty();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    private Filter filterOf(LeafReader segment) {
        IndexReader.CacheHelper core = segment.getCoreCacheHelper();
        return bySegment.computeIfAbsent(core.getKey(), absent -> {
            core.addClosedListener(bySegment::remove);
            return new Filter();
        });
    }

    private static long hashOf(BytesRef url) {
        return ((long) StringHelper.murmurhash3_x86_32(url, 1) << Integer.SIZE)
                | Integer.toUnsignedLong(StringHelper.murmurhash3_x86_32(url, 2));
    }

    /** A URL's three bits lie in one word, so that a test reads memory once. */
    private static final class Filter {
        private final AtomicLong lookups = new AtomicLong();
        private volatile long[] words = {};

        boolean mayHold(LeafReader segment, long hash) throws IOException {
            long[] built = words;
            if (built.length > 0) {
                return (built[wordOf(hash, built)] & bitsOf(hash)) == bitsOf(hash);
            }
            if (lookups.getAndIncrement() == segment.maxDoc() / URLS_PER_LOOKUP) {
                words = build(segment);
            }
            return true;
        }

        private static long[] build(LeafReader segment) throws IOException {
            long[] words = new long[segment.maxDoc() / URLS_PER_WORD + 1];
            TermsEnum urls = Terms.getTerms(segment, Fields.URL).iterator();
            for (BytesRef url = urls.next(); url != null; url = urls.next()) {
                long hash = hashOf(url);
                words[wordOf(hash, words)] |= bitsOf(hash);
            }
            return words;
        }

        private static int wordOf(long hash, long[] words) {
            return (int) ((hash >>> Integer.SIZE) % words.length);
        }

        /** A shift uses only the lowest six bits of its distance. */
        private static long bitsOf(long hash) {
            return (1L << hash) | (1L << (hash >>> 6)) | (1L << (hash >>> 12));
        }
    }
}
