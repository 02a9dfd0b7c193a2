package dev.latchkey.springai;

import static dev.latchkey.springai.ApplianceDocumentRetriever.askedBy;
import static dev.latchkey.springai.Intranet.ANN;
import static dev.latchkey.springai.Intranet.BOB;
import static dev.latchkey.springai.Intranet.CASE;
import static dev.latchkey.springai.Intranet.HANDBOOK;
import static dev.latchkey.springai.Intranet.LEAVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel;
import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Identity;
import dev.latchkey.recipes.SpringAiAssistant;
import dev.latchkey.search.Passage;
import dev.latchkey.search.PassageRequest;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.rag.Query;
import org.springframework.ai.rag.advisor.RetrievalAugmentationAdvisor;
import org.springframework.ai.rag.preretrieval.query.expansion.MultiQueryExpander;
import org.springframework.ai.rag.retrieval.search.DocumentRetriever;
import reactor.core.publisher.Flux;

class ApplianceDocumentRetrieverTest {
    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    @Test
    void theRecipeGivesTheModelWhatAnnMayRead() {
        ChatResponse answer = SpringAiAssistant.run(open(builder -> builder), new Echo());

        assertThat(answer.getResult().getOutput().getText()).contains(LEAVE, CASE);
    }

    @Test
    void oneClientAnswersEachOfManyConcurrentRequestsForItsOwnAsker() {
        ChatClient client = clientOf(open(builder -> builder));

        List<Boolean> toldOfTheCase = IntStream.range(0, 40)
                .parallel()
                .mapToObj(call -> client.prompt("parental leave").advisors(askedBy(call % 2 == 0 ? ANN : BOB)))
                .map(request -> request.call().content().contains(CASE))
                .toList();

        assertThat(toldOfTheCase)
                .isEqualTo(
                        IntStream.range(0, 40).mapToObj(call -> call % 2 == 0).toList());
    }

    @Test
    void aStreamedAnswerIsForItsAsker() {
        ChatClient client = clientOf(open(builder -> builder));

        assertThat(client.prompt("parental leave").advisors(askedBy(ANN)).stream()
                        .content()
                        .blockLast())
                .contains(CASE);
    }

    @Test
    void aRequestThatNamesNobodyGetsPublicTextOnly() {
        ChatClient client = clientOf(open(builder -> builder));
        sourcesOf(client, "parental leave", ANN);

        assertThat(client.prompt("parental leave").call().content())
                .contains(LEAVE)
                .doesNotContain(CASE);
    }

    @Test
    void aNameInThePlaceOfAnIdentityIsAnError() {
        ChatClient.ChatClientRequestSpec request = clientOf(open(builder -> builder))
                .prompt("parental leave")
                .advisors(advisors -> advisors.param(ApplianceDocumentRetriever.IDENTITY, "ann"));

        assertThatThrownBy(() -> request.call().content())
                .rootCause()
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("latchkey.identity", "java.lang.String");
    }

    @Test
    void nullInThePlaceOfAnIdentityIsAnError() {
        DocumentRetriever retriever = ApplianceDocumentRetriever.of(open(builder -> builder));
        Map<String, Object> context = new HashMap<>();
        context.put(ApplianceDocumentRetriever.IDENTITY, null);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> retriever.retrieve(new Query("parental leave", List.of(), context)))
                .withMessageEndingWith("not null");
    }

    @Test
    void anExpandedQueryKeepsItsAskerAndQuotesEachPassageOnce() {
        ChatModel rewriter = prompt -> responseOf("parental leave\nrefusal of leave");
        ChatClient client = clientOf(RetrievalAugmentationAdvisor.builder()
                .queryExpander(MultiQueryExpander.builder()
                        .chatClientBuilder(ChatClient.builder(rewriter))
                        .numberOfQueries(2)
                        .build())
                .documentRetriever(ApplianceDocumentRetriever.of(open(builder -> builder))));

        assertThat(sourcesOf(client, "Anything new?", ANN))
                .map(Document::getText)
                .containsExactlyInAnyOrder(LEAVE, CASE);
    }

    @Test
    void theAdvisorKeepsTheOrderOfThePassages() {
        Appliance appliance = open(builder -> builder);
        Intranet.putNotesInto(appliance);
        List<String> best = appliance.passages("parental leave", ANN, 5).stream()
                .map(Passage::text)
                .toList();

        assertThat(sourcesOf(clientOf(appliance), "parental leave", ANN))
                .map(Document::getText)
                .hasSize(5)
                .isEqualTo(best);
    }

    @Test
    void aSourceCarriesItsCitation() {
        List<Document> sources = sourcesOf(clientOf(open(builder -> builder)), "parental leave", BOB);

        assertThat(sources).hasSize(1);
        assertThat(sources.get(0).getMetadata())
                .containsOnly(
                        entry("url", HANDBOOK),
                        entry("link", HANDBOOK + "#page=3"),
                        entry("title", "Handbook"),
                        entry("heading", "Families"),
                        entry("page", 3));
    }

    @Test
    void theHostShapesTheRequest() {
        Appliance appliance = open(builder -> builder);
        appliance.collections().define("hr", "hr.example.com/");
        ChatClient client = clientOf(RetrievalAugmentationAdvisor.builder()
                .documentRetriever(ApplianceDocumentRetriever.of(
                        appliance, query -> PassageRequest.of(query.text()).inCollections("hr"))));

        assertThat(sourcesOf(client, "parental leave", ANN))
                .map(Document::getText)
                .containsExactly(CASE);
        assertThat(sourcesOf(client, "parental leave", BOB)).isEmpty();
    }

    @Test
    void sourcesSayThatTheDirectoryAndTheModelHaveFailed() {
        EmbeddingModel down = new FunctionModel(text -> {
            throw new IllegalStateException("The model is down");
        });
        Appliance appliance = open(builder -> builder.groupResolver(identity -> {
                    throw new IOException("The directory is down");
                })
                .embedder(SpringAiEmbedder.of("down", down)));

        List<Document> sources = sourcesOf(clientOf(appliance), "parental leave", ANN);

        assertThat(sources).hasSize(1);
        assertThat(sources.get(0).getMetadata())
                .contains(entry("url", HANDBOOK), entry("partial", true), entry("degraded", true));
    }

    @Test
    void miniLmFindsAPermittedPassageThatSharesNoWordWithTheQuestion() {
        AllMiniLmL6V2QuantizedEmbeddingModel miniLm = new AllMiniLmL6V2QuantizedEmbeddingModel();
        EmbeddingModel model =
                new FunctionModel(text -> miniLm.embed(text).content().vector());
        Appliance appliance = open(builder -> builder.embedder(SpringAiEmbedder.of("all-minilm-l6-v2-q", model)));
        appliance.awaitEmbeddings();
        ChatClient client = clientOf(appliance);
        String question = "maternity absence dispute";

        assertThat(sourcesOf(client, question, ANN)).map(Document::getText).containsExactlyInAnyOrder(CASE, LEAVE);
        assertThat(sourcesOf(client, question, BOB)).map(Document::getText).containsExactly(LEAVE);
    }

    private Appliance open(UnaryOperator<ApplianceBuilder> setUp) {
        return Intranet.putInto(latchkey.open(setUp));
    }

    private static ChatClient clientOf(Appliance appliance) {
        return clientOf(
                RetrievalAugmentationAdvisor.builder().documentRetriever(ApplianceDocumentRetriever.of(appliance)));
    }

    private static ChatClient clientOf(RetrievalAugmentationAdvisor.Builder advisor) {
        return ChatClient.builder(new Echo()).defaultAdvisors(advisor.build()).build();
    }

    private static List<Document> sourcesOf(ChatClient client, String question, Identity asker) {
        ChatResponse answer =
                client.prompt(question).advisors(askedBy(asker)).call().chatResponse();
        return answer.getMetadata().get(RetrievalAugmentationAdvisor.DOCUMENT_CONTEXT);
    }

    private static ChatResponse responseOf(String text) {
        return new ChatResponse(List.of(new Generation(new AssistantMessage(text))));
    }

    /** Answers with its prompt. */
    private static final class Echo implements ChatModel {
        @Override
        public ChatResponse call(Prompt prompt) {
            return responseOf(prompt.getContents());
        }

        @Override
        public Flux<ChatResponse> stream(Prompt prompt) {
            return Flux.just(call(prompt));
        }
    }
}
