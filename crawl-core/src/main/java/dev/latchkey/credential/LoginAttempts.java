package dev.latchkey.credential;

import dev.latchkey.url.Url;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The attempts with one password. Until a server has accepted it, they are made one at a time. They stop for half an hour
 * after three rejections by one server, or four in a row by any. Thread-safe.
 */
public final class LoginAttempts {
    private static final int MOST_AT_ONE_SERVER = 3;
    private static final int MOST_IN_A_ROW = 4;

    /** How long Active Directory, by custom, remembers a failed login. */
    private static final Duration REST = Duration.ofMinutes(30);

    /** Presents the password once. */
    @FunctionalInterface
    public interface Attempt<T> {
        /**
         * The result, or empty if the password was rejected.
         *
         * @throws LoginRejectedException if it may have been, which counts the same
         */
        Optional<T> make() throws IOException;
    }

    /** Presents the password with a request. */
    @FunctionalInterface
    public interface Request<T extends Closeable> {
        /** The answer, or empty if the server asks for a login again. */
        Optional<T> send(Url url) throws IOException;
    }

    private final String user;
    private final InstantSource clock;
    private final Lock turn = new ReentrantLock();

    /** For each server that accepts the password, a URL at which it did. */
    private final Map<String, Url> witnesses = new ConcurrentHashMap<>();

    private final Map<String, Integer> rejections = new HashMap<>();
    private int rejectionsInARow;
    private Instant restUntil = Instant.MIN;

    LoginAttempts(String user, InstantSource clock) {
        this.user = user;
        this.clock = clock;
    }

    /**
     * Logs in where one login serves many requests, as with a form or a directory.
     *
     * @throws LoginFailedException if the password is rejected, now or too often before
     */
    public <T> T logIn(String server, Attempt<T> attempt) throws IOException {
        takeTurn();
        try {
            checkMayTry(server);
            T result = make(server, attempt).orElseThrow(() -> rejected(server, 1));
            accepted(server);
            return result;
        } finally {
            turn.unlock();
        }
    }

    /**
     * Sends a request that carries the password. Many servers refuse one document just as they reject a password, so after a
     * refusal the URL at which the password first worked is asked for again.
     *
     * @return empty if the password is right, but the account may not read this URL
     * @throws LoginFailedException if the password is rejected, now or too often before
     */
    public <T extends Closeable> Optional<T> send(String server, Url url, Request<T> request) throws IOException {
        Optional<T> first = witnesses.containsKey(server) ? Optional.empty() : sendIfFirst(server, url, request);
        Optional<T> answer = first.isPresent() ? first : request.send(url);
        if (answer.isEmpty()) {
            askWitness(server, request);
        }
        return answer;
    }

    private <T> Optional<T> make(String server, Attempt<T> attempt) throws IOException {
        try {
            return attempt.make();
        } catch (LoginRejectedException e) {
            count(server, 1);
            throw e;
        }
    }

    /** Empty if another thread has shown meanwhile that the password is right. */
    private <T extends Closeable> Optional<T> sendIfFirst(String server, Url url, Request<T> request)
            throws IOException {
        takeTurn();
        try {
            if (witnesses.containsKey(server)) {
                return Optional.empty();
            }
            T answer = logIn(server, () -> request.send(url));
            witnesses.put(server, url);
            return Optional.of(answer);
        } finally {
            turn.unlock();
        }
    }

    private void askWitness(String server, Request<?> request) throws IOException {
        takeTurn();
        try {
            Url witness = witnesses.get(server);
            Optional<? extends Closeable> answer = witness == null ? Optional.empty() : request.send(witness);
            if (answer.isEmpty()) {
                // It may have changed for every server, so each must accept it anew, and one more rejection is the
                // last.
                witnesses.clear();
                throw rejected(server, MOST_AT_ONE_SERVER);
            }
            answer.get().close();
            accepted(server);
        } finally {
            turn.unlock();
        }
    }

    private void checkMayTry(String server) throws LoginFailedException {
        if (!clock.instant().isBefore(restUntil)) {
            rejections.clear();
            rejectionsInARow = 0;
        }
        if (rejections.getOrDefault(server, 0) >= MOST_AT_ONE_SERVER || rejectionsInARow >= MOST_IN_A_ROW) {
            throw new LoginFailedException("the login of " + user + " was rejected too often. So that the account is"
                    + " not locked, it is not tried again until its secret changes or 30 minutes have passed");
        }
    }

    private void accepted(String server) {
        rejections.remove(server);
        rejectionsInARow = 0;
    }

    private LoginRejectedException rejected(String server, int times) {
        count(server, times);
        return new LoginRejectedException("the login of " + user + " was rejected by " + server);
    }

    private void count(String server, int times) {
        rejections.merge(server, times, Integer::sum);
        rejectionsInARow += times;
        restUntil = clock.instant().plus(REST);
    }

    private void takeTurn() throws InterruptedIOException {
        try {
            turn.lockInterruptibly();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while another login was under way");
        }
    }
}
