package dev.latchkey.recipes;

import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.UserMessage;
import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.langchain4j.ApplianceContentRetriever;
import dev.latchkey.langchain4j.LangChain4jEmbedder;
import dev.latchkey.search.PassageRequest;

/** An assistant on LangChain4j, in which each person is answered from what they may read. */
public final class LangChain4jAssistant {
    private LangChain4jAssistant() {}

    /** The answer to Ann's question. */
    public static Result<String> run(Appliance appliance, ChatModel chatModel) {
        // begin
        interface Assistant {
            Result<String> answer(@UserMessage String question, InvocationParameters asker);
        }
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(chatModel)
                .contentRetriever(ApplianceContentRetriever.of(appliance))
                .build();

        Identity ann = Identity.user("ann").inGroups("hr");
        Result<String> answer = assistant.answer("Parental leave?", ApplianceContentRetriever.askedBy(ann));
        for (Content source : answer.sources()) {
            System.out.println(source.textSegment().metadata().getString("link"));
        }
        // end
        return answer;
    }

    /** A retriever that quotes a little of one collection. */
    public static ContentRetriever narrow(Appliance appliance) {
        // begin
        ContentRetriever retriever = ApplianceContentRetriever.of(
                appliance,
                query -> PassageRequest.of(query.text())
                        .inCollections("policies")
                        .limit(8)
                        .budget(4_000));
        // end
        return retriever;
    }

    /** Has an appliance find by meaning too. */
    public static ApplianceBuilder withMeaning(ApplianceBuilder builder) {
        // begin
        builder.embedder(LangChain4jEmbedder.of("all-minilm-l6-v2-q", new AllMiniLmL6V2QuantizedEmbeddingModel()));
        // end
        return builder;
    }
}
