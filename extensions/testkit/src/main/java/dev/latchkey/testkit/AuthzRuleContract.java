package dev.latchkey.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.Candidate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link AuthzRule} that permits must do. A test class implements this, and so inherits the tests. */
public interface AuthzRuleContract {
    /**
     * A rule, and a document without an ACL that it decides.
     *
     * @param reader someone who may read it
     * @param stranger someone who may not
     * @param outage makes what the rule asks fail from then on. A rule that asks nothing has none
     */
    record Setting(AuthzRule rule, String url, Identity reader, Identity stranger, Optional<AutoCloseable> outage) {}

    /** A new setting. */
    Setting newSetting() throws Exception;

    @Test
    default void keepsItsAnswersApartWhenManyAskAtOnce() throws Exception {
        Setting setting = newSetting();
        List<Callable<Boolean>> questions = IntStream.range(0, 20)
                .mapToObj(turn -> turn % 2 == 0 ? setting.reader() : setting.stranger())
                .<Callable<Boolean>>map(who -> () -> ask(setting.rule(), who, setting.url()) == Decision.PERMIT)
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            List<Future<Boolean>> answers = threads.invokeAll(questions);
            for (int turn = 0; turn < answers.size(); turn++) {
                assertEquals(turn % 2 == 0, answers.get(turn).get(), "It must permit the reader, and not the stranger");
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    default void permitsNothingOfAnotherSourceEvenInTheSameBatch() throws Exception {
        Setting setting = newSetting();
        String foreign = "other://unknown/document";

        assertNotEquals(Decision.PERMIT, ask(setting.rule(), setting.reader(), foreign));
        if (setting.rule().batchSize() > 1) {
            Map<String, Decision> both = setting.rule().decide(setting.reader(), candidates(foreign, setting.url()));
            assertNotEquals(Decision.PERMIT, both.get(foreign));
            assertEquals(Decision.PERMIT, both.get(setting.url()));
        }
    }

    @Test
    default void deniesOrThrowsInAnOutageSoThatNoLaterRowPermits() throws Exception {
        Setting setting = newSetting();
        assumeTrue(setting.outage().isPresent(), "The rule asks nothing that could fail");
        setting.outage().orElseThrow().close();

        Decision decision;
        try {
            decision = ask(setting.rule(), setting.stranger(), setting.url());
        } catch (Exception outage) {
            decision = Decision.DENY;
        }

        assertEquals(Decision.DENY, decision);
    }

    private static Decision ask(AuthzRule rule, Identity identity, String url) throws Exception {
        return rule.decide(identity, candidates(url)).getOrDefault(url, Decision.INDETERMINATE);
    }

    private static List<Candidate> candidates(String... urls) {
        return Stream.of(urls)
                .map(url -> new Candidate(url, Decision.INDETERMINATE))
                .toList();
    }
}
