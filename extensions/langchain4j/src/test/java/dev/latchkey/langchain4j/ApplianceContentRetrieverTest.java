package dev.latchkey.langchain4j;

import static dev.latchkey.langchain4j.ApplianceContentRetriever.askedBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.entry;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.memory.chat.MessageWindowChatMemory;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.embedding.request.EmbeddingRequest;
import dev.langchain4j.model.embedding.response.EmbeddingResponse;
import dev.langchain4j.rag.DefaultRetrievalAugmentor;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.query.Query;
import dev.langchain4j.rag.query.transformer.ExpandingQueryTransformer;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.Result;
import dev.langchain4j.service.UserMessage;
import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.recipes.LangChain4jAssistant;
import dev.latchkey.testkit.LatchkeyExtension;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApplianceContentRetrieverTest {
    private static final String HANDBOOK = "https://intranet.example.com/handbook.pdf";
    private static final String CASES = "https://hr.example.com/cases";
    private static final String LEAVE = "Parental leave lasts 26 weeks.";
    private static final String CASE = "Dana has appealed against the refusal of her parental leave.";
    private static final Identity ANN = Identity.user("ann").inGroups("hr");
    private static final Identity BOB = Identity.user("bob");

    @RegisterExtension
    final LatchkeyExtension latchkey = new LatchkeyExtension();

    interface Assistant {
        Result<String> answer(@UserMessage String question, InvocationParameters asker);

        Result<String> answerAnybody(String question);
    }

    @Test
    void theRecipeGivesTheModelWhatAnnMayRead() {
        Result<String> answer = LangChain4jAssistant.run(open(builder -> builder), new Echo());

        assertThat(answer.content()).contains(LEAVE, CASE);
        assertThat(answer.sources()).hasSize(2);
    }

    @Test
    void oneAssistantAnswersEachOfManyConcurrentCallsForItsOwnAsker() {
        Assistant assistant = assistantOf(open(builder -> builder)).build();

        List<Boolean> toldOfTheCase = IntStream.range(0, 40)
                .parallel()
                .mapToObj(call -> assistant.answer("parental leave", askedBy(call % 2 == 0 ? ANN : BOB)))
                .map(answer -> answer.content().contains(CASE))
                .toList();

        assertThat(toldOfTheCase)
                .isEqualTo(
                        IntStream.range(0, 40).mapToObj(call -> call % 2 == 0).toList());
    }

    @Test
    void aCallThatNamesNobodyGetsPublicTextOnly() {
        Appliance appliance = open(builder -> builder);
        Assistant assistant = assistantOf(appliance).build();
        assistant.answer("parental leave", askedBy(ANN));

        assertThat(textsOf(assistant.answerAnybody("parental leave").sources())).containsExactly(LEAVE);
        assertThat(textsOf(ApplianceContentRetriever.of(appliance).retrieve(Query.from("parental leave"))))
                .containsExactly(LEAVE);
    }

    @Test
    void aNameInThePlaceOfAnIdentityIsAnError() {
        Assistant assistant = assistantOf(open(builder -> builder)).build();
        InvocationParameters name = InvocationParameters.from(ApplianceContentRetriever.IDENTITY, "ann");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> assistant.answer("parental leave", name))
                .withMessageContainingAll("latchkey.identity", "java.lang.String");
    }

    @Test
    void theAskerSurvivesAnExpansionIntoQueriesOnOtherThreads() {
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(new Echo())
                .retrievalAugmentor(DefaultRetrievalAugmentor.builder()
                        .queryTransformer(new ExpandingQueryTransformer(new ChatModel() {
                            @Override
                            public ChatResponse doChat(ChatRequest request) {
                                return responseOf("parental leave\nrefusal of leave");
                            }
                        }))
                        .contentRetriever(ApplianceContentRetriever.of(open(builder -> builder)))
                        .build())
                .build();

        assertThat(textsOf(assistant.answer("Anything new?", askedBy(ANN)).sources()))
                .containsExactlyInAnyOrder(LEAVE, CASE);
    }

    @Test
    void aSourceCarriesItsCitation() {
        Assistant assistant = assistantOf(open(builder -> builder)).build();

        assertThat(metadataOfTheOnlySource(assistant.answer("parental leave", askedBy(BOB))))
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
        appliance.collections().define("policies", "hr.example.com/");
        Assistant assistant = AiServices.builder(Assistant.class)
                .chatModel(new Echo())
                .contentRetriever(LangChain4jAssistant.narrow(appliance))
                .build();

        assertThat(textsOf(assistant.answer("parental leave", askedBy(ANN)).sources()))
                .containsExactly(CASE);
        assertThat(assistant.answer("parental leave", askedBy(BOB)).sources()).isEmpty();
    }

    @Test
    void sourcesSayThatTheDirectoryAndTheModelHaveFailed() {
        EmbeddingModel down = new EmbeddingModel() {
            @Override
            public EmbeddingResponse doEmbed(EmbeddingRequest request) {
                throw new IllegalStateException("The model is down");
            }
        };
        Appliance appliance = open(builder -> builder.groupResolver(identity -> {
                    throw new IOException("The directory is down");
                })
                .embedder(LangChain4jEmbedder.of("down", down)));

        assertThat(metadataOfTheOnlySource(assistantOf(appliance).build().answer("parental leave", askedBy(ANN))))
                .contains(entry("url", HANDBOOK), entry("partial", "true"), entry("degraded", "true"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRevokedPassageStaysInThePromptOnlyIfChatMemoryStoresPassages(boolean storesPassages) {
        Appliance appliance = open(builder -> builder);
        Assistant assistant = assistantOf(appliance)
                .chatMemory(MessageWindowChatMemory.withMaxMessages(10))
                .storeRetrievedContentInChatMemory(storesPassages)
                .build();
        assistant.answer("parental leave", askedBy(ANN));

        appliance.putAcl(CASES, Acl.nobody());
        Result<String> later = assistant.answer("parental leave", askedBy(ANN));

        assertThat(textsOf(later.sources())).containsExactly(LEAVE);
        assertThat(later.content().contains(CASE)).isEqualTo(storesPassages);
    }

    @Test
    void miniLmFindsAPermittedPassageThatSharesNoWordWithTheQuestion() {
        Appliance appliance = open(LangChain4jAssistant::withMeaning);
        appliance.awaitEmbeddings();
        Assistant assistant = assistantOf(appliance).build();
        String question = "maternity absence dispute";

        assertThat(textsOf(assistant.answer(question, askedBy(ANN)).sources())).containsExactlyInAnyOrder(CASE, LEAVE);
        assertThat(textsOf(assistant.answer(question, askedBy(BOB)).sources())).containsExactly(LEAVE);
    }

    private static AiServices<Assistant> assistantOf(Appliance appliance) {
        return AiServices.builder(Assistant.class)
                .chatModel(new Echo())
                .contentRetriever(ApplianceContentRetriever.of(appliance));
    }

    private static List<String> textsOf(List<Content> contents) {
        return contents.stream().map(content -> content.textSegment().text()).toList();
    }

    private static Map<String, Object> metadataOfTheOnlySource(Result<String> answer) {
        assertThat(answer.sources()).hasSize(1);
        return answer.sources().get(0).textSegment().metadata().toMap();
    }

    private static ChatResponse responseOf(String text) {
        return ChatResponse.builder().aiMessage(AiMessage.from(text)).build();
    }

    private Appliance open(UnaryOperator<ApplianceBuilder> setUp) {
        Appliance appliance = latchkey.open(setUp);
        appliance.put(
                Document.builder(HANDBOOK, Access.PUBLIC)
                        .title("Handbook")
                        .mediaType("application/pdf")
                        .text(
                                LEAVE,
                                List.of(new Section(
                                        0, LEAVE.length(), List.of("Families"), Optional.of(Section.Place.page(3)))))
                        .build(),
                Document.builder(CASES, Acl.builder().permitGroups("hr").build())
                        .title("Cases")
                        .text(CASE)
                        .build(),
                Document.builder("https://intranet.example.com/canteen", Access.PUBLIC)
                        .title("Canteen")
                        .text("Soup and salad are served at noon.")
                        .build());
        return appliance;
    }

    /** Answers with all of its prompt but its own earlier answers. */
    private static final class Echo implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            return responseOf(request.messages().stream()
                    .filter(message -> !(message instanceof AiMessage))
                    .map(ChatMessage::toString)
                    .collect(joining("\n")));
        }
    }
}
