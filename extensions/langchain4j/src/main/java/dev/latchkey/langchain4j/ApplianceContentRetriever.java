package dev.latchkey.langchain4j;

import dev.langchain4j.data.document.Metadata;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.search.Passage;
import dev.latchkey.search.PassageRequest;
import dev.latchkey.search.Passages;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Retrieves the passages that the asker may read, the best first. The asker {@linkplain #askedBy comes with each call}, so one
 * retriever serves everybody. A call that names nobody gets public text only. Thread-safe.
 *
 * <p>Each segment's metadata has {@code url}, {@code link} and {@code title}, and {@code heading} and {@code page} where the passage has
 * them. {@code partial} and {@code degraded} are {@code "true"} if {@linkplain Passages the passages are}, and are otherwise left out.
 */
public final class ApplianceContentRetriever implements ContentRetriever {
    /** The name of the invocation parameter that holds the asker's {@link Identity}. */
    public static final String IDENTITY = "latchkey.identity";

    private final Appliance appliance;
    private final Function<Query, PassageRequest> requests;

    private ApplianceContentRetriever(Appliance appliance, Function<Query, PassageRequest> requests) {
        this.appliance = appliance;
        this.requests = requests;
    }

    /** Retrieves the five best passages. The appliance stays the host's to close. */
    public static ApplianceContentRetriever of(Appliance appliance) {
        return of(appliance, query -> PassageRequest.of(query.text()));
    }

    /** Retrieves what a function asks for, which can set a limit, a budget or collections. Many threads call it at once. */
    public static ApplianceContentRetriever of(Appliance appliance, Function<Query, PassageRequest> requests) {
        return new ApplianceContentRetriever(appliance, requests);
    }

    /** New parameters for one call of an AI service, which say who is asking. */
    public static InvocationParameters askedBy(Identity asker) {
        return InvocationParameters.from(IDENTITY, asker);
    }

    /**
     * The passages for a query.
     *
     * @throws IllegalArgumentException if the parameter {@value #IDENTITY} is not an {@link Identity}, or the query is too long
     */
    @Override
    public List<Content> retrieve(Query query) {
        Identity asker = askerOf(query);
        Passages passages = appliance.passages(requests.apply(query), asker);
        return passages.stream()
                .map(passage -> Content.from(TextSegment.from(passage.text(), metadataOf(passage, passages))))
                .toList();
    }

    private static Identity askerOf(Query query) {
        Object asker = Optional.ofNullable(query.metadata())
                .map(metadata -> metadata.invocationParameters())
                .map(parameters -> parameters.asMap().get(IDENTITY))
                .orElse(Identity.anonymous());
        if (asker instanceof Identity identity) {
            return identity;
        }
        throw new IllegalArgumentException("The invocation parameter " + IDENTITY + " must be a "
                + Identity.class.getName() + ", not a " + asker.getClass().getName());
    }

    private static Metadata metadataOf(Passage passage, Passages all) {
        Metadata metadata = new Metadata()
                .put("url", passage.url())
                .put("link", passage.link())
                .put("title", passage.title());
        passage.heading().ifPresent(heading -> metadata.put("heading", heading));
        passage.page().ifPresent(page -> metadata.put("page", page));
        if (all.partial()) {
            metadata.put("partial", "true");
        }
        if (all.degraded()) {
            metadata.put("degraded", "true");
        }
        return metadata;
    }
}
