package dev.latchkey.serve.internal.login;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.latchkey.serve.internal.web.Refusal;
import java.net.InetAddress;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Limits the wrong passwords for a name. Each address is counted apart, so that nobody shuts out a user elsewhere. Thread-safe. */
final class Guesses {
    private static final int MOST_WRONG = 10;
    private static final Duration ONE_IS_FORGIVEN = Duration.ofMinutes(1);
    private static final int MOST_KEPT = 100_000;
    private static final int LONGEST_NAME = 64;
    private static final Pattern DOMAIN = Pattern.compile("^.*[\\\\/]|@.*", Pattern.DOTALL);
    private static final Pattern NO_LETTER_OR_DIGIT = Pattern.compile("[^\\p{L}\\p{N}]");

    interface Check<T, E extends Exception> {
        T run() throws E;
    }

    private record Target(InetAddress sender, String name) {}

    private final InstantSource clock;
    private final Cache<Target, Tally> tallies;

    Guesses(InstantSource clock) {
        this.clock = clock;
        this.tallies = Caffeine.newBuilder()
                .maximumSize(MOST_KEPT)
                .expireAfterAccess(ONE_IS_FORGIVEN.multipliedBy(MOST_WRONG))
                .ticker(() -> TimeUnit.MILLISECONDS.toNanos(clock.millis()))
                .executor(Runnable::run)
                .build();
    }

    /** Runs a check of a password, or refuses to. One that throws is no guess. */
    <T, E extends Exception> T limit(InetAddress sender, String name, Check<T, E> check, Predicate<T> isWrong)
            throws E {
        Tally tally = tallies.get(new Target(sender, inOneSpelling(name)), absent -> new Tally());
        tally.begin();
        try {
            T result = check.run();
            if (isWrong.test(result)) {
                tally.countWrong();
            }
            return result;
        } finally {
            tally.end();
        }
    }

    /** A directory takes many spellings for one account. */
    private static String inOneSpelling(String name) {
        String bare = lettersOf(DOMAIN.matcher(name).replaceAll(""));
        String cut = bare.substring(0, Math.min(bare.length(), LONGEST_NAME));
        return lettersOf(Normalizer.normalize(cut, Normalizer.Form.NFKD)).toLowerCase(Locale.ROOT);
    }

    private static String lettersOf(String text) {
        return NO_LETTER_OR_DIGIT.matcher(text).replaceAll("");
    }

    private final class Tally {
        private Instant allForgiven = Instant.EPOCH;
        private int underWay;

        /** Waits while the checks under way could use up all that is left. */
        synchronized void begin() {
            try {
                while (underWay > 0 && !allows(underWay + 1)) {
                    wait();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new Refusal(503, "The server is stopping");
            }
            if (!allows(1)) {
                throw new Refusal(429, "Too many passwords were wrong. Try again in a minute");
            }
            underWay++;
        }

        synchronized void countWrong() {
            Instant now = clock.instant();
            allForgiven = (allForgiven.isAfter(now) ? allForgiven : now).plus(ONE_IS_FORGIVEN);
        }

        synchronized void end() {
            underWay--;
            notifyAll();
        }

        private boolean allows(int more) {
            return more <= MOST_WRONG
                    && !allForgiven.isAfter(clock.instant().plus(ONE_IS_FORGIVEN.multipliedBy(MOST_WRONG - more)));
        }
    }
}
