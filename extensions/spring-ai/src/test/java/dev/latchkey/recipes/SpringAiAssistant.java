package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.springai.ApplianceDocumentRetriever;
import java.util.List;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.document.Document;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;

/** An assistant on Spring AI, in which each person is answered from what they may read. */
public final class SpringAiAssistant {
    private SpringAiAssistant() {}

    /** The answer to Ann's question. */
    public static ChatResponse run(Appliance appliance, ChatModel chatModel) {
        // begin
        ChatClient assistant = ChatClient.builder(chatModel)
                .defaultAdvisors(RetrievalAugmentationAdvisor.builder()
                        .documentRetriever(ApplianceDocumentRetriever.of(appliance))
                        .build())
                .build();

        Identity ann = Identity.user("ann").inGroups("hr");
        ChatResponse answer = assistant
                .prompt("Parental leave?")
                .advisors(ApplianceDocumentRetriever.askedBy(ann))
                .call()
                .chatResponse();
        List<Document> sources = answer.getMetadata().get(RetrievalAugmentationAdvisor.DOCUMENT_CONTEXT);
        for (Document source : sources) {
            System.out.println(source.getMetadata().get("link"));
        }
        // end
        return answer;
    }
}
