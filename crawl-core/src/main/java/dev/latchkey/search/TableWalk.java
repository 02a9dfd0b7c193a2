package dev.latchkey.search;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.authz.Candidate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes secure documents down the rows of the authorization table, for one user and one read. */
final class TableWalk {
    private static final Logger LOG = LoggerFactory.getLogger(Searcher.class);
    private static final int CALLS_AT_ONCE = 16;

    /** One row's word on one document. A row that failed gives its cause, and no decision. */
    record Step(RowTest row, Decision decision, Optional<String> failure) {
        boolean isFinal() {
            return decision != Decision.INDETERMINATE || failure.isPresent();
        }
    }

    private final List<RowTest> rows;
    private final Identity identity;
    private final OutsideCalls calls;
    private boolean failed;

    TableWalk(AuthzTable table, Identity identity, OutsideCalls calls) {
        this.rows = RowTest.allOf(table);
        this.identity = identity;
        this.calls = calls;
    }

    /** Whether some row failed on some document, which was hidden for it. */
    boolean hasFailed() {
        return failed;
    }

    /** Whether some row could decide a document whose ACL does not. */
    boolean reachesBeyondAcls(String url) {
        return rows.stream().anyMatch(row -> row.reachesBeyondAcls(url));
    }

    /** What the instant rows make of a document; empty if it reaches a row that is not instant. */
    Optional<Decision> decideInstantly(Candidate document) {
        for (RowTest row : rows) {
            try {
                if (!row.asked().matches(document.url())) {
                    continue;
                }
                AuthzRule rule = row.row().rule();
                if (!rule.isInstant()) {
                    return Optional.empty();
                }
                Decision decision = row.decisionOn(document, rule.decide(identity, List.of(document)));
                if (decision != Decision.INDETERMINATE) {
                    return Optional.of(decision);
                }
            } catch (Exception e) {
                return Optional.of(failure(row, e).decision());
            }
        }
        return Optional.of(Decision.INDETERMINATE);
    }

    /** The steps of each document through all rows. The last step holds its result. */
    Map<Candidate, List<Step>> decide(List<Candidate> documents) {
        Map<Candidate, List<Step>> steps = new HashMap<>();
        documents.forEach(document -> steps.put(document, new ArrayList<>()));
        List<Candidate> open = documents;
        for (RowTest row : rows) {
            Map<Candidate, Step> answers = ask(row, open);
            answers.forEach((document, step) ->
                    steps.computeIfAbsent(document, absent -> new ArrayList<>()).add(step));
            open = open.stream()
                    .filter(document -> !(answers.containsKey(document)
                            && answers.get(document).isFinal()))
                    .toList();
        }
        rows.forEach(row -> tellOfLaterDecisions(row, steps));
        return steps;
    }

    static Decision resultOf(List<Step> steps) {
        return steps.isEmpty()
                ? Decision.INDETERMINATE
                : steps.get(steps.size() - 1).decision();
    }

    private Map<Candidate, Step> ask(RowTest row, List<Candidate> open) {
        Map<Candidate, Step> answers = new HashMap<>();
        List<Candidate> matching = new ArrayList<>();
        for (Candidate document : open) {
            try {
                if (row.asked().matches(document.url())) {
                    matching.add(document);
                }
            } catch (RuntimeException e) {
                answers.put(document, failure(row, e));
            }
        }
        List<List<Candidate>> batches = split(matching, row.row().rule().batchSize());
        split(batches, CALLS_AT_ONCE).forEach(wave -> askTogether(row, wave, answers));
        return answers;
    }

    private void askTogether(RowTest row, List<List<Candidate>> batches, Map<Candidate, Step> answers) {
        List<Callable<Map<Candidate, Step>>> questions = batches.stream()
                .<Callable<Map<Candidate, Step>>>map(batch -> () -> call(row, batch))
                .toList();
        List<OutsideCalls.Outcome<Map<Candidate, Step>>> outcomes =
                calls.run(row, questions, row.row().timeout());
        for (int index = 0; index < batches.size(); index++) {
            OutsideCalls.Outcome<Map<Candidate, Step>> outcome = outcomes.get(index);
            if (outcome.value().isPresent()) {
                answers.putAll(outcome.value().get());
            } else {
                failed = true;
                Step step = new Step(row, Decision.INDETERMINATE, Optional.of(outcome.failure()));
                batches.get(index).forEach(document -> answers.put(document, step));
            }
        }
    }

    private Map<Candidate, Step> call(RowTest row, List<Candidate> batch) throws Exception {
        Map<String, Decision> answer = row.row().rule().decide(identity, batch);
        Map<Candidate, Step> steps = new HashMap<>();
        batch.forEach(
                document -> steps.put(document, new Step(row, row.decisionOn(document, answer), Optional.empty())));
        return steps;
    }

    private void tellOfLaterDecisions(RowTest row, Map<Candidate, List<Step>> steps) {
        Map<Candidate, Decision> later = new HashMap<>();
        steps.forEach((document, taken) -> {
            boolean leftOpen = taken.stream().anyMatch(step -> step.row().number() == row.number() && !step.isFinal());
            if (leftOpen && resultOf(taken) != Decision.INDETERMINATE) {
                later.put(document, resultOf(taken));
            }
        });
        try {
            if (!later.isEmpty()) {
                row.row().rule().onLaterDecisions(identity, later);
            }
        } catch (RuntimeException e) {
            LOG.warn("{} failed to take note of later decisions", row, e);
        }
    }

    private Step failure(RowTest row, Exception cause) {
        if (!failed) {
            LOG.warn("Documents are hidden, because {} failed: {}", row, OutsideCalls.inWords(cause));
        }
        failed = true;
        return new Step(row, Decision.INDETERMINATE, Optional.of(OutsideCalls.inWords(cause)));
    }

    private static <T> List<List<T>> split(List<T> items, int size) {
        List<List<T>> parts = new ArrayList<>();
        for (List<T> rest = items; !rest.isEmpty(); rest = rest.subList(Math.min(size, rest.size()), rest.size())) {
            parts.add(List.copyOf(rest.subList(0, Math.min(size, rest.size()))));
        }
        return parts;
    }
}
