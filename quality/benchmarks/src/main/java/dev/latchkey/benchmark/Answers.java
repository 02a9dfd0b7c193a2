package dev.latchkey.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.latchkey.access.Identity;
import dev.latchkey.query.Query;
import dev.latchkey.search.PassageRequest;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Joins a set's paragraphs into their articles, and looks for each question's answer in the best three passages, with no model. */
final class Answers {
    private static final int WANTED = 3;

    private Answers() {}

    static void run(Bench bench) throws IOException {
        for (JudgedSet set : JudgedSet.all()) {
            List<JudgedSet.Question> questions = set.questions();
            if (!questions.isEmpty()) {
                try (IndexedSet articles = IndexedSet.put(set, articlesOf(set))) {
                    print(
                            "The answer is in the top three passages of " + set.name(),
                            questions,
                            question -> isAnswered(question, articles),
                            set.language().equals("en") ? Bench.Target.atLeast(0.95) : Bench.Target.NONE);
                    print(
                            "Without its article, a question of " + set.name() + " gets no passage",
                            questions,
                            question -> getsNothingElsewhere(question, articles),
                            Bench.Target.NONE);
                }
            }
        }
    }

    private static List<JudgedSet.Text> articlesOf(JudgedSet set) throws IOException {
        return set.texts().stream()
                .collect(groupingBy(
                        text -> articleOf(text.id()), Collectors.mapping(JudgedSet.Text::body, joining("\n\n"))))
                .entrySet()
                .stream()
                .map(article -> new JudgedSet.Text(article.getKey(), "", article.getValue()))
                .toList();
    }

    private static boolean isAnswered(JudgedSet.Question question, IndexedSet articles) {
        return articles.appliance().passages(question.text(), Identity.anonymous(), WANTED).stream()
                .anyMatch(passage -> passage.url().equals(urlOf(question, articles))
                        && passage.text().contains(question.answer()));
    }

    private static boolean getsNothingElsewhere(JudgedSet.Question question, IndexedSet articles) {
        PassageRequest elsewhere =
                PassageRequest.of(question.text()).narrowedTo(Query.not(Query.url(urlOf(question, articles))));
        return articles.appliance().passages(elsewhere, Identity.anonymous()).isEmpty();
    }

    private static void print(
            String work, List<JudgedSet.Question> questions, Predicate<JudgedSet.Question> test, Bench.Target target) {
        long passed = questions.stream().filter(test).count();
        Bench.print(work, passed, questions.size() + " questions", (double) passed / questions.size(), target);
    }

    private static String urlOf(JudgedSet.Question question, IndexedSet articles) {
        return articles.base() + articleOf(question.paragraph());
    }

    /** A paragraph's id is its article's, a hyphen and its number. */
    private static String articleOf(String paragraph) {
        return paragraph.substring(0, paragraph.lastIndexOf('-'));
    }
}
