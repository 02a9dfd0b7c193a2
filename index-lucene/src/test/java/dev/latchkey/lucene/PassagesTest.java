package dev.latchkey.lucene;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Section;
import dev.latchkey.query.Query;
import dev.latchkey.search.AuditEvent;
import dev.latchkey.search.Passage;
import dev.latchkey.search.PassageRequest;
import dev.latchkey.search.Passages;
import dev.latchkey.search.RankingProfile;
import dev.latchkey.search.RankingProfiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PassagesTest extends SearchFixture {
    private static final Identity ANN = Identity.user("ann");
    private static final Acl FOR_BOB = Acl.builder().permitUsers("bob").build();
    private static final String FILLER = " The rest of this paragraph is of no interest.".repeat(9);

    @Test
    void quotesTheParagraphThatAnswersWithItsHeadingsAndPage() {
        String first = "Travel\nBook trains through the office.\n";
        String second = "Leave\nParents get sixteen weeks.";
        appliance.put(page("handbook.pdf", Access.PUBLIC)
                .title("Handbook")
                .mediaType("application/pdf")
                .text(
                        first + second,
                        List.of(
                                new Section(
                                        0,
                                        first.length(),
                                        List.of("Rules", "Travel"),
                                        Optional.of(Section.Place.page(1))),
                                new Section(
                                        first.length(),
                                        (first + second).length(),
                                        List.of("Rules", "Leave"),
                                        Optional.of(Section.Place.page(7)))))
                .build());

        assertThat(appliance.passages("How many weeks of leave does a parent get?", ANN, 3))
                .singleElement()
                .satisfies(passage -> {
                    assertThat(passage.text()).isEqualTo(second);
                    assertThat(passage.title()).isEqualTo("Handbook");
                    assertThat(passage.headings()).containsExactly("Rules", "Leave");
                    assertThat(passage.heading()).contains("Leave");
                    assertThat(passage.page()).hasValue(7);
                    assertThat(passage.link()).isEqualTo(SITE + "handbook.pdf#page=7");
                });
    }

    @Test
    void theTitleTellsEqualParagraphsApart() {
        appliance.put(
                page("a", Access.PUBLIC)
                        .title("Berlin office")
                        .text("The canteen opens at nine.")
                        .build(),
                page("b", Access.PUBLIC)
                        .title("Lisbon office")
                        .text("The canteen opens at ten.")
                        .build());

        assertThat(texts(PassageRequest.of("When does the Lisbon office canteen open?")))
                .startsWith("The canteen opens at ten.");
    }

    @Test
    void aQuestionThatSharesOnlyACommonWordFindsNothing() {
        appliance.put(page("a", "Capital spending needs approval."), page("b", "Working capital is reported monthly."));

        assertThat(texts(PassageRequest.of("What is the capital city of Mongolia?")))
                .isEmpty();
        assertThat(texts(PassageRequest.of(""))).isEmpty();
    }

    @Test
    void aSynonymCountsAsTheWord() {
        appliance
                .profiles()
                .define(
                        RankingProfiles.DEFAULT,
                        RankingProfile.builder()
                                .synonyms("pto", "leave", "holiday", "vacation", "absence", "break")
                                .build());
        appliance.put(page("a", "Ask for leave early."));

        assertThat(texts(PassageRequest.of("PTO"))).containsExactly("Ask for leave early.");
    }

    @Test
    void textThatSnippetsMayNotShowIsNeverQuotedAndCrowdsOutNothing() {
        appliance.put(IntStream.range(0, 30)
                .mapToObj(number -> page("closed" + number, Access.PUBLIC)
                        .text("bonus bonus " + number)
                        .noSnippet(true)
                        .build())
                .toList());
        appliance.put(
                page("off", Access.PUBLIC)
                        .text("Something else.")
                        .unquotedText("bonus bonus")
                        .build(),
                page("open", "The bonus is paid in May." + FILLER));

        assertThat(texts(PassageRequest.of("bonus"))).containsExactly("The bonus is paid in May." + FILLER);
    }

    @Test
    void theCapTheBudgetAndTheLengthHold() {
        appliance.put(
                page(
                        "long",
                        "Leave leave one." + FILLER + "\nLeave leave two." + FILLER + "\nLeave leave three." + FILLER),
                page("short", "Leave" + FILLER.substring(0, 140)));
        PassageRequest leave = PassageRequest.of("leave");

        assertThat(texts(leave)).hasSize(4);
        assertThat(texts(leave.limit(2))).hasSize(2);
        assertThat(appliance.passages(leave.perDocument(1), ANN))
                .map(Passage::url)
                .containsExactlyInAnyOrder(SITE + "long", SITE + "short");
        assertThat(String.join("", texts(leave.budget(700)))).hasSizeBetween(500, 700);
        assertThat(texts(leave.budget(120))).singleElement().asString().hasSizeLessThanOrEqualTo(120);
        assertThat(texts(leave.maxLength(100)))
                .hasSize(4)
                .allSatisfy(text -> assertThat(text).contains("Leave").hasSizeLessThanOrEqualTo(100));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> leave.limit(101))
                .withMessage("The limit must be from 0 to 100, not 101");
    }

    @Test
    void aParagraphThatSeveralDocumentsShareIsQuotedOnce() {
        appliance.put(
                page("a", "Leave rules." + FILLER + "\nOne." + FILLER),
                page("b", "Leave rules." + FILLER + "\nTwo." + FILLER));

        assertThat(texts(PassageRequest.of("leave"))).hasSize(1);
    }

    @Test
    void filtersCollectionsAndOperatorsNarrow() {
        appliance.collections().define("hr", SITE + "hr/");
        appliance.put(page("hr/a", "Leave for staff."), page("it/b", "Leave the server on."));

        assertThat(texts(PassageRequest.of("leave").inCollections("hr"))).containsExactly("Leave for staff.");
        assertThat(texts(PassageRequest.of("leave").narrowedTo(Query.site("example.com/it"))))
                .containsExactly("Leave the server on.");
        assertThat(texts(PassageRequest.of("leave -server"))).containsExactly("Leave for staff.");
    }

    @Test
    void isAuditedWithTheDocumentsThatItQuotes() {
        List<AuditEvent> events = new ArrayList<>();
        restart(Appliance.builder().audit(events::add));
        appliance.put(
                page("a", "Leave."), page("b", FOR_BOB).text("Secret leave.").build());

        appliance.passages("leave", ANN, 5);

        assertThat(events)
                .map(AuditEvent::kind, AuditEvent::request, AuditEvent::shown)
                .containsExactly(tuple(AuditEvent.Kind.PASSAGES, "leave", List.of(SITE + "a")));
    }

    @Test
    void aRerankerSeesOnlyWhatTheAskerMayReadAndDecidesTheOrder() {
        List<String> seen = new CopyOnWriteArrayList<>();
        restart(Appliance.builder().reranker((question, passages) -> {
            passages.forEach(passage -> seen.add(passage.text()));
            return passages.stream()
                    .map(passage -> passage.text().contains("never")
                            ? Double.NEGATIVE_INFINITY
                            : passage.text().length())
                    .toList();
        }));
        appliance.put(
                page("a", "Leave."),
                page("b", "Leave, at more length."),
                page("c", "Leave, never to be returned to anyone."),
                page("d", FOR_BOB).text("Secret leave.").build());

        assertThat(texts(PassageRequest.of("leave").limit(1))).containsExactly("Leave, at more length.");
        assertThat(seen).hasSize(3).doesNotContain("Secret leave.");
        assertThat(texts(PassageRequest.of("leave"))).hasSize(2);
    }

    @Test
    void aFailingRerankerLeavesTheOrderAndTheResultSaysSo() {
        restart(Appliance.builder().reranker((question, passages) -> List.of()));
        appliance.put(page("a", "Leave."));

        Passages passages = appliance.passages("leave", ANN, 5);

        assertThat(passages).hasSize(1);
        assertThat(passages.degraded()).isTrue();
    }

    @Test
    void aMinusInAQuestionExcludesNothing() {
        appliance.put(page("a", "Samples are stored at -20 degrees."), page("b", "rm -rf deletes a tree."));

        assertThat(texts(PassageRequest.of("samples at -20 degrees"))).hasSize(1);
        assertThat(texts(PassageRequest.of("What does rm -rf do?"))).hasSize(1);
        assertThat(texts(PassageRequest.of("What does rm -rf do? -site:example.com")))
                .isEmpty();
    }

    @Test
    void aHeadingWithNothingBelowItComesLast() {
        appliance.put(page("a", Access.PUBLIC)
                .text(
                        "Parental leave\nParental leave lasts 26 weeks.",
                        List.of(new Section(0, 14, List.of("Parental leave"), Optional.empty())))
                .build());

        assertThat(texts(PassageRequest.of("parental leave")))
                .containsExactly("Parental leave lasts 26 weeks.", "Parental leave");
    }

    @Test
    void aDocumentThatRepeatsItselfLeavesRoomForOthers() {
        appliance.put(page("a", ("Leave leave." + FILLER + "\n").repeat(300)), page("b", "Leave." + FILLER));

        assertThat(texts(PassageRequest.of("leave"))).hasSize(2);
    }

    @Test
    void aQuestionOfManyTermsOverManyPassagesFitsInASmallHeap() {
        String characters = new Random(1)
                .ints(2_000, 0x4E00, 0x9000)
                .mapToObj(Character::toString)
                .collect(joining());
        appliance.put(IntStream.range(0, 4)
                .mapToObj(number -> page("long" + number, (number + " and leave is a short line.\n").repeat(12_000)))
                .toList());

        assertThat(texts(PassageRequest.of("\"leave\" " + characters).maxLength(100)))
                .hasSize(4);
    }

    private List<String> texts(PassageRequest request) {
        return appliance.passages(request, ANN).stream().map(Passage::text).toList();
    }
}
