package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.AnchorTexts;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.QueryTranslator;
import dev.latchkey.lucene.spi.Samples;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.ConjunctionUtils;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;

/** Reads from the postings what the documents that pass a trimming say about a query's words. */
record LuceneEvidence(IndexSearcher searcher, Trimming trimming, QueryTranslator<Query> translator)
        implements Evidence.Documents {
    @Override
    public List<Long> count(List<dev.latchkey.query.Query> phrases) throws IOException {
        List<Long> counts = new ArrayList<>();
        for (dev.latchkey.query.Query phrase : phrases) {
            Weight word =
                    searcher.createWeight(searcher.rewrite(translator.filter(phrase)), ScoreMode.COMPLETE_NO_SCORES, 1);
            counts.add(Samples.estimate(level -> countIn(level, word)));
        }
        return counts;
    }

    @Override
    public Map<String, Map<String, Integer>> anchors(Set<String> prefixes) throws IOException {
        Map<String, Map<String, Integer>> byPrefix = new HashMap<>();
        for (String prefix : prefixes) {
            Map<String, Integer> targets = new HashMap<>();
            for (LeafReaderContext leaf : searcher.getLeafContexts()) {
                addTargets(leaf.reader(), prefix, targets);
            }
            byPrefix.put(prefix, targets);
        }
        return byPrefix;
    }

    /** A level that is too small as a whole is not searched. */
    private long countIn(Optional<String> level, Weight word) throws IOException {
        Optional<Term> sample = level.map(term -> new Term(Samples.FIELD, term));
        if (sample.isPresent() && searcher.getIndexReader().docFreq(sample.get()) < Samples.MIN_COUNT) {
            return 0;
        }
        long count = 0;
        for (LeafReaderContext leaf : searcher.getLeafContexts()) {
            DocIdSetIterator sampled = sample.isPresent()
                    ? leaf.reader().postings(sample.get(), PostingsEnum.NONE)
                    : DocIdSetIterator.all(leaf.reader().maxDoc());
            Scorer matches = sampled == null ? null : word.scorer(leaf);
            if (matches != null) {
                count += trimming.count(
                        leaf.reader(),
                        ConjunctionUtils.intersectIterators(Arrays.asList(matches.iterator(), sampled)),
                        Integer.MAX_VALUE);
            }
        }
        return count;
    }

    private void addTargets(LeafReader segment, String prefix, Map<String, Integer> targets) throws IOException {
        BytesRef start = new BytesRef(prefix);
        TermsEnum terms = Terms.getTerms(segment, AnchorTexts.FIELD).iterator();
        BytesRef term = terms.seekCeil(start) == TermsEnum.SeekStatus.END ? null : terms.term();
        while (term != null && StringHelper.startsWith(term, start) && targets.size() <= AnchorTexts.MAX_TARGETS) {
            int pages = trimming.count(segment, terms.postings(null, PostingsEnum.NONE), AnchorTexts.MAX_PAGES);
            if (pages > 0) {
                targets.merge(term.utf8ToString().substring(prefix.length()), pages, Integer::sum);
            }
            term = terms.next();
        }
    }
}
