package dev.latchkey.lucene;

import java.io.IOException;
import java.util.Collection;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.Collector;
import org.apache.lucene.search.CollectorManager;
import org.apache.lucene.search.FilterCollector;
import org.apache.lucene.search.FilterLeafCollector;
import org.apache.lucene.search.FilterScorable;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.TopFieldCollector;
import org.apache.lucene.search.TopFieldCollectorManager;
import org.jspecify.annotations.Nullable;

/** Finds the best visible matches. A document is tested only if its score could earn it a place, which few scores can. */
record Ranking(IndexSearcher searcher, Trimming trimming, Sort sort) {
    ScoreDoc[] best(Query query, int limit) throws IOException {
        int room = Math.min(limit, Math.max(1, searcher.getIndexReader().maxDoc()));
        TopFieldCollector best = new TopFieldCollectorManager(sort, room, null, room, false).newCollector();
        searcher.search(trimming.narrow(query), (CollectorManager<Collector, Boolean>) new Visible(best, trimming));
        return best.topDocs().scoreDocs;
    }

    /** The searcher has no executor, so it asks for one collector. */
    private static final class Visible extends FilterCollector implements CollectorManager<Collector, Boolean> {
        private final Trimming trimming;

        Visible(Collector best, Trimming trimming) {
            super(best);
            this.trimming = trimming;
        }

        @Override
        public LeafCollector getLeafCollector(LeafReaderContext leaf) throws IOException {
            return new Gate(super.getLeafCollector(leaf), trimming.test(leaf.reader()), trimming.shortlist());
        }

        @Override
        public Collector newCollector() {
            return this;
        }

        @Override
        public Boolean reduce(Collection<Collector> collectors) {
            return true;
        }
    }

    private static final class Gate extends FilterLeafCollector {
        private final DocumentFilter.Test visible;
        private final Shortlist shortlist;
        private @Nullable Scorable scores;
        private long refusals;
        private float minScore;

        Gate(LeafCollector best, DocumentFilter.Test visible, Shortlist shortlist) {
            super(best);
            this.visible = visible;
            this.shortlist = shortlist;
        }

        @Override
        public void setScorer(Scorable scorer) throws IOException {
            scores = scorer;
            in.setScorer(new FilterScorable(scorer) {
                @Override
                public void setMinCompetitiveScore(float score) throws IOException {
                    minScore = score;
                    scorer.setMinCompetitiveScore(score);
                }
            });
        }

        @Override
        public void collect(int doc) throws IOException {
            if (minScore > 0 && scores != null && scores.score() < minScore) {
                return;
            }
            if (visible.passes(doc)) {
                in.collect(doc);
            } else {
                refusals++;
            }
        }

        @Override
        public void finish() throws IOException {
            shortlist.noteRefusals(refusals);
            in.finish();
        }
    }
}
