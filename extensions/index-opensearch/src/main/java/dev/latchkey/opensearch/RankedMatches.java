package dev.latchkey.opensearch;

import dev.latchkey.index.Selection;
import dev.latchkey.lucene.spi.CopyGroups;
import dev.latchkey.lucene.spi.Reranking;
import dev.latchkey.query.Boost;
import dev.latchkey.query.Order;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The visible matches of one selection, as the server finds them in one order. */
final class RankedMatches implements Reranking.Index<Clause> {
    private final PointInTime records;
    private final Selections selections;
    private final Selection selection;
    private final Order order;
    private final Optional<CopyGroups> groups;
    private final BiConsumer<Url, DocumentAccess> onListed;
    private final List<Map.Entry<Boost, Clause>> boosts = new ArrayList<>();

    /** The groups are present if copies are collapsed. */
    RankedMatches(
            PointInTime records,
            Selections selections,
            Selection selection,
            Order order,
            Optional<CopyGroups> groups,
            BiConsumer<Url, DocumentAccess> onListed)
            throws IOException {
        this.records = records;
        this.selections = selections;
        this.selection = selection;
        this.order = order;
        this.groups = groups;
        this.onListed = onListed;
        for (Boost boost : order.boosts()) {
            boosts.add(Map.entry(boost, selections.documentsOf(boost, selection)));
        }
    }

    @Override
    public List<Reranking.Scored> first(int limit) throws IOException {
        List<Reranking.Scored> matches = new ArrayList<>();
        for (Match match : selections.matchesOf(selection).first(limit, order, this::boosted, groups)) {
            Url url = Url.of(match.url());
            onListed.accept(url, match.access());
            matches.add(new Reranking.Scored(url, match.score()));
        }
        return matches;
    }

    @Override
    public Map<Url, Float> score(Clause query, List<Url> urls) throws IOException {
        Clause among =
                query.filteredBy(Clause.records(urls.stream().map(Key::of).toList()));
        Cursor cursor = Cursor.inOrder(records, () -> among, Order.relevance(), urls.size() + 1);
        Map<Url, Float> scores = new HashMap<>();
        for (Optional<Match> next = cursor.next().map(Match::of);
                next.isPresent();
                next = cursor.next().map(Match::of)) {
            scores.put(Url.of(next.get().url()), next.get().score());
        }
        return scores;
    }

    @Override
    public Clause boosted(Clause query) {
        return query.boostedBy(boosts);
    }

    @Override
    public Clause documentsOf(Boost boost) {
        return boosts.get(order.boosts().indexOf(boost)).getValue();
    }

    @Override
    public Map<Url, Integer> inlinks(List<Url> targets, int max) throws IOException {
        return selections.inlinks(selection.evidence(), targets, max);
    }
}
