package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Map;
import dev.latchkey.lucene.spi.Evidence;
import dev.latchkey.lucene.spi.Clauses;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.index.TermsEnum;
import dev.latchkey.lucene.spi.QueryTranslator;
import java.util.Set;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.IndexSearcher;
import dev.latchkey.lucene.spi.AnchorTexts;
import java.util.Optional;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import java.util.HashMap;
import java.util.ArrayList;
import org.apache.lucene.index.PostingsEnum;

import dev.latchkey.lucene.spi.Samples;
import org.apache.lucene.search.Query;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.StringHelper;

/** Reads from the postings what the documents that pass a trimming say about a query's words. */
record LuceneEvidence(IndexSearcher searcher, Trimming trimming, QueryTranslator<Query> translator) implements Evidence.Documents {
    @Override
    public List<Long> count(List<dev.latchkey.query.Query> phrases) throws IOException {
        List<Long> counts = new ArrayList<>();
        for (dev.latchkey.query.Query phrase : phrases) {
            Query word = searcher.rewrite(new ConstantScoreQuery(translator.filter(phrase)));
            counts.add(Samples.estimate(level -> countIn(level, word)));
        }
        return counts;
    }

    @Override
    public Map<String, Map<String, Integer>> anchors(Set<String> prefixes) throws IOException {
        Map<String, Map<String, Integer>> byPrefix = new HashMap<>();
        for (String prefix : prefixes) {
            Map<String, Integer> targets = new HashMap<>();
            for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
                addTargets(leaf.reader(), prefix, targets);
            }
            byPrefix.put(prefix, targets);
        }
        return byPrefix;
    }

    /** A level that is too small as a whole is not searched. */
    private long countIn(Optional<String> level, Query word) throws IOException {
        if (level.isEmpty()) {
            return searcher.count(trimming.filter(word));
        }
        Term sample = new Term(Samples.FIELD, level.get());
        return searcher.getIndexReader().docFreq(sample) < Samples.MIN_COUNT
                ? 0
                : searcher.count(trimming.filter(Clauses.filtered(word, new TermQuery(sample))));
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
