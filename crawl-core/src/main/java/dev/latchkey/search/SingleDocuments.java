package dev.latchkey.search;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.document.Document;
import dev.latchkey.fetch.Content;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.RecordFilter;
import dev.latchkey.index.Selection;
import dev.latchkey.index.UrlRecord;
import dev.latchkey.query.Order;
import dev.latchkey.query.Query;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The reads that judge documents one at a time. */
record SingleDocuments(IndexSnapshot snapshot, LoadPermits loads, AuthorizationContext authorization) {
    private static final int MAX_HIDDEN_MATCHES = 20;

    Optional<CachedCopy> cachedCopy(String url) throws IOException {
        Optional<Url> visible = visibleAt(url);
        Optional<Document> document =
                visible.isEmpty() ? Optional.empty() : loads.read(snapshot, visible.get(), whole -> whole);
        return document.filter(Document::allowsCachedCopy)
                .map(kept -> new CachedCopy(
                        kept.url().toString(),
                        kept.title(),
                        kept.text(),
                        kept.date(),
                        kept.displayUrl().orElse(kept.url()).toString()));
    }

    /** The index may be days behind the file, so the permissions that come with the bytes must agree with it. */
    Optional<InputStream> file(String url, FileSource source) throws IOException {
        Optional<Url> file = visibleAt(url).filter(Url::isFile);
        Optional<Content> content = file.isEmpty() ? Optional.empty() : source.open(file.get());
        boolean permitted = false;
        try {
            permitted = content.isPresent()
                    && authorization.permitsAnew(
                            file.orElseThrow(),
                            content.get().access(),
                            content.get().ancestors());
            return permitted ? content.map(Content::body) : Optional.empty();
        } finally {
            if (content.isPresent() && !permitted) {
                content.get().body().close();
            }
        }
    }

    <T, E extends Exception> Optional<T> current(String url, Current.Source<T, E> source) throws E, IOException {
        Optional<Url> shown = visibleAt(url);
        if (shown.isEmpty()) {
            return Optional.empty();
        }
        Optional<Current<T>> current = source.read();
        boolean permitted = current.isPresent()
                && authorization.permitsAnew(shown.get(), current.get().access(), Map.of());
        return permitted ? current.map(Current::value) : Optional.empty();
    }

    Explanation explain(Url url) throws IOException {
        Optional<Optional<Acl>> licence = loads.read(snapshot, url, Document::licence);
        return new Explainer(authorization, snapshot.connectorOf(url), snapshot::access)
                .explain(url, snapshot.access(url), licence.isPresent(), licence.flatMap(found -> found));
    }

    List<HiddenMatch> hiddenMatches(Query query) throws IOException {
        authorization.authorizeAll(query, Order.relevance());
        List<HiddenMatch> hidden = new ArrayList<>();
        for (Url url : snapshot.top(authorization.hidden(query), Order.relevance(), MAX_HIDDEN_MATCHES)) {
            Explanation explanation = explain(url);
            if (explanation.decision() != Decision.PERMIT) {
                String title = loads.read(snapshot, url, Document::title).orElseThrow();
                hidden.add(new HiddenMatch(url.toString(), title, explanation));
            }
        }
        return hidden;
    }

    Set<String> hiddenAmong(Collection<String> urls) throws IOException {
        Set<String> hidden = new HashSet<>();
        for (String url : urls) {
            UrlRecord known = snapshot.recordAt(Url.of(url));
            boolean isGuarded = known.isDocument() || known.isClosed() || known.isErased();
            if (isGuarded ? visibleAt(url).isEmpty() : isDisplayUrlOfHidden(url)) {
                hidden.add(url);
            }
        }
        return hidden;
    }

    /** A fragment may be part of a display URL, or name a place in its document. */
    private boolean isDisplayUrlOfHidden(String link) throws IOException {
        for (Query documents :
                List.of(Query.displayedAt(link), Query.displayedAt(Url.of(link).toString()))) {
            if (!snapshot.records(new RecordFilter.Matching(documents), "", 1).isEmpty()) {
                return firstVisible(documents).isEmpty();
            }
        }
        return false;
    }

    private Optional<Url> visibleAt(String url) throws IOException {
        return firstVisible(Url.parse(url).<Query>map(Query.AtUrl::new).orElseGet(Query::anyOf));
    }

    private Optional<Url> firstVisible(Query query) throws IOException {
        authorization.authorizeAll(query, Order.relevance());
        List<Url> found = snapshot.top(new Selection(query, authorization.visible(), false), Order.relevance(), 1);
        return found.stream().findFirst();
    }
}
