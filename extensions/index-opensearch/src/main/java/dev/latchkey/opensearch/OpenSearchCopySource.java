package dev.latchkey.opensearch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.index.IndexSnapshot;
import dev.latchkey.index.Visibility;
import dev.latchkey.lucene.spi.CopySource;
import dev.latchkey.lucene.spi.CopyTraits;
import dev.latchkey.lucene.spi.DocumentKeys;
import dev.latchkey.query.Facet;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.lucene.util.BytesRef;

/** Finds the copies among a selection's matches. It reads terms and doc values, and no stored record. */
record OpenSearchCopySource(IndexSnapshot snapshot, View view, Visibility visibility, Matches matches)
        implements CopySource {
    static final Clause VARIANTS = Clause.term(Fields.VARIANT, "true");

    private static final Map<String, Object> FETCH = Match.fetching(Fields.COPY_TRAITS);

    @Override
    public List<Candidate> variants(int max) throws IOException {
        List<Candidate> variants = new ArrayList<>();
        if (view.hasVariants()) {
            matches.forEachAmong(VARIANTS, FETCH, max, hit -> variants.add(candidateOf(hit)));
        }
        return variants;
    }

    @Override
    public void forEachMatchWith(Set<Long> fingerprints, Consumer<Candidate> visitor) throws IOException {
        if (!fingerprints.isEmpty()) {
            matches.forEachAmong(
                    Match.withFingerprints(fingerprints),
                    FETCH,
                    Integer.MAX_VALUE,
                    hit -> visitor.accept(candidateOf(hit)));
        }
    }

    @Override
    public List<Candidate> documentsAt(Set<Url> urls) throws IOException {
        List<Candidate> documents = new ArrayList<>();
        Cursor cursor = Cursor.byUrl(view.records(), clauseFor(urls), FETCH);
        for (Optional<JsonNode> hit = cursor.next(); hit.isPresent(); hit = cursor.next()) {
            documents.add(candidateOf(hit.get()));
        }
        return documents;
    }

    @Override
    public Map<Url, Set<String>> valuesAt(Set<Url> urls, Facet facet) throws IOException {
        String prefix = DocumentKeys.prefixOf(facet);
        Map<Url, Set<String>> byUrl = new HashMap<>();
        new Buckets(view.records(), clauseFor(urls), Fields.VALUES)
                .forEachPair(
                        prefix,
                        Fields.URL,
                        (value, url) -> byUrl.computeIfAbsent(Url.of(url), first -> new HashSet<>())
                                .add(value.substring(prefix.length())));
        return byUrl;
    }

    @Override
    public Map<Url, Integer> inlinks(Collection<Url> targets, int max) throws IOException {
        return snapshot.inlinks(visibility, targets, max);
    }

    private static Clause clauseFor(Set<Url> urls) {
        return Clause.records(urls.stream().map(Key::of).toList()).filteredBy(Clause.exists(Fields.ACCESS));
    }

    private static Candidate candidateOf(JsonNode hit) {
        Match match = Match.of(hit);
        JsonNode traits = hit.path("fields").path(Fields.COPY_TRAITS).path(0);
        return new Candidate(
                Url.of(match.url()),
                match.access().term(),
                match.fingerprint(),
                traits.isTextual()
                        ? CopyTraits.decode(new BytesRef(Base64.getDecoder().decode(traits.asText())))
                        : CopyTraits.UNKNOWN);
    }
}
