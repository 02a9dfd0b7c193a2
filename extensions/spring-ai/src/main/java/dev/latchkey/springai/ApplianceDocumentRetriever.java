package dev.latchkey.springai;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Passage;
import dev.latchkey.search.PassageRequest;
import dev.latchkey.search.Passages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.Query;
import org.springframework.ai.rag.retrieval.search.DocumentRetriever;

/**
 * Retrieves the passages that the asker may read, the best first. The asker {@linkplain #askedBy comes with each request}, so one
 * retriever serves everybody. A request that names nobody gets public text only. Thread-safe.
 *
 * <p>Each document's metadata has {@code url}, {@code link} and {@code title}, and {@code heading} and {@code page} where the passage has
 * them. {@code partial} and {@code degraded} are true if {@linkplain Passages the passages are}, and are otherwise left out. A score
 * is the reciprocal of the rank, and no measure of similarity.
 */
public final class ApplianceDocumentRetriever implements DocumentRetriever {
    /** The key in a query's context, and so the advisor parameter, that holds the asker's {@link Identity}. */
    public static final String IDENTITY = "latchkey.identity";

    private final Appliance appliance;
    private final Function<Query, PassageRequest> requests;

    private ApplianceDocumentRetriever(Appliance appliance, Function<Query, PassageRequest> requests) {
        this.appliance = appliance;
        this.requests = requests;
    }

    /** Retrieves the five best passages. The appliance stays the host's to close. */
    public static ApplianceDocumentRetriever of(Appliance appliance) {
        return of(appliance, query -> PassageRequest.of(query.text()));
    }

    /** Retrieves what a function asks for, which can set a limit, a budget or collections. Many threads call it at once. */
    public static ApplianceDocumentRetriever of(Appliance appliance, Function<Query, PassageRequest> requests) {
        return new ApplianceDocumentRetriever(appliance, requests);
    }

    /** Says who is asking, for the {@code advisors} of one prompt. Among a client's defaults, it would apply to everybody. */
    public static Consumer<ChatClient.AdvisorSpec> askedBy(Identity asker) {
        return advisors -> advisors.param(IDENTITY, asker);
    }

    /**
     * The passages for a query.
     *
     * @throws IllegalArgumentException if the context's {@value #IDENTITY} is not an {@link Identity}, or the query is too long
     */
    @Override
    public List<Document> retrieve(Query query) {
        Identity asker = askerOf(query);
        Passages passages = appliance.passages(requests.apply(query), asker);
        return IntStream.range(0, passages.size())
                .mapToObj(index -> documentAt(index, passages))
                .toList();
    }

    private static Identity askerOf(Query query) {
        Object asker = query.context().getOrDefault(IDENTITY, Identity.anonymous());
        if (asker instanceof Identity identity) {
            return identity;
        }
        String found = asker == null ? "null" : "a " + asker.getClass().getName();
        throw new IllegalArgumentException(
                "The context's " + IDENTITY + " must be a " + Identity.class.getName() + ", not " + found);
    }

    /** Spring AI merges the documents of several queries by their ids, and sorts them by their scores. */
    private static Document documentAt(int index, Passages passages) {
        Passage passage = passages.get(index);
        UUID id = UUID.nameUUIDFromBytes((passage.url() + ' ' + passage.text()).getBytes(UTF_8));
        return Document.builder()
                .id(id.toString())
                .score(1.0 / (index + 1))
                .text(passage.text())
                .metadata(metadataOf(passage, passages))
                .build();
    }

    private static Map<String, Object> metadataOf(Passage passage, Passages all) {
        Map<String, Object> metadata = new HashMap<>();
        metadata.put("url", passage.url());
        metadata.put("link", passage.link());
        metadata.put("title", passage.title());
        passage.heading().ifPresent(heading -> metadata.put("heading", heading));
        passage.page().ifPresent(page -> metadata.put("page", page));
        if (all.partial()) {
            metadata.put("partial", true);
        }
        if (all.degraded()) {
            metadata.put("degraded", true);
        }
        return metadata;
    }
}
