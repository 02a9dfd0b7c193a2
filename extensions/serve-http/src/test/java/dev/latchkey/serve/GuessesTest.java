package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.auth.identify.Authenticators;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.PasswordCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Credentials;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class GuessesTest {
    private static final int TOO_MANY = 429;

    enum Way {
        LOGIN_FORM,
        FORM_AUTHENTICATOR,
        BASIC
    }

    @RegisterExtension
    final Served served = new Served();

    private final AtomicInteger checks = new AtomicInteger();
    private volatile boolean directoryIsDown;
    private ApplianceServer server;
    private Way way;

    @ParameterizedTest
    @EnumSource
    void afterTenWrongPasswordsANameGetsOneTryAMinute(Way way) throws IOException {
        serve(way);
        for (int guess = 0; guess < 10; guess++) {
            assertThat(logIn("ann", "guess" + guess)).isIn(401, 403);
        }

        assertThat(logIn("ann", "ann-secret")).isEqualTo(TOO_MANY);
        assertThat(logIn("CORP\\A n ñ", "guess")).isEqualTo(TOO_MANY);
        assertThat(checks).hasValue(10);
        assertThat(logIn("bob", "bob-secret")).isEqualTo(303);

        served.kit.clock().advance(Duration.ofMinutes(1));
        assertThat(logIn("ann", "ann-secret")).isEqualTo(303);
        assertThat(logIn("ann", "guess")).isIn(401, 403);
        assertThat(logIn("ann", "guess")).isEqualTo(TOO_MANY);
    }

    @Test
    void requestsAtOnceGetNoMoreGuessesAndNoRightPasswordIsRefused() throws Exception {
        serve(Way.BASIC);

        assertThat(thirtyAtOnce(() -> logIn("ann", "ann-secret"))).containsOnly(303);
        assertThat(thirtyAtOnce(() -> logIn("ann", "guess")))
                .filteredOn(status -> status != TOO_MANY)
                .hasSize(10);
    }

    @ParameterizedTest
    @EnumSource
    void aPasswordThatCannotBeCheckedIsNoGuess(Way way) throws IOException {
        serve(way);
        directoryIsDown = true;
        for (int attempt = 0; attempt < 11; attempt++) {
            assertThat(logIn("ann", "ann-secret")).isEqualTo(503);
        }

        directoryIsDown = false;
        assertThat(logIn("ann", "ann-secret")).isEqualTo(303);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDirectoryThatIsDownIsNoCoverForGuessesAtAnother(boolean comesFirst) throws IOException {
        Authenticator up = Authenticators.form(Served.PASSWORDS);
        Authenticator down = Authenticators.form((user, password) -> {
            throw new IOException("the directory is down");
        });
        way = Way.FORM_AUTHENTICATOR;
        server = served.start(
                served.kit.appliance(), builder -> builder.authenticator(comesFirst ? down.or(up) : up.or(down)));
        for (int guess = 0; guess < 10; guess++) {
            assertThat(logIn("ann", "guess")).isEqualTo(403);
        }

        assertThat(logIn("ann", "guess")).isEqualTo(TOO_MANY);
    }

    @Test
    void aFormIsNoCoverForAGuessInAHeader() throws IOException {
        server = served.start(
                served.kit.appliance(),
                builder -> builder.authenticator(Authenticators.basic("Search", Served.PASSWORDS)));
        Client browser = new Client(server.url());

        Client.Received reply = browser.send(browser.form("/login", "username", "other")
                .header("Sec-Fetch-Site", "same-origin")
                .header("authorization", Credentials.basic("ann", "ann-secret")));

        assertThat(reply.status()).isEqualTo(403);
    }

    private void serve(Way way) throws IOException {
        PasswordCheck counted = (user, password) -> {
            if (directoryIsDown) {
                throw new IOException("the directory is down");
            }
            checks.incrementAndGet();
            return Served.PASSWORDS.verify(user, password);
        };
        this.way = way;
        this.server = served.start(served.kit.appliance(), builder -> switch (way) {
            case LOGIN_FORM -> builder.loginForm(counted);
            case FORM_AUTHENTICATOR -> builder.authenticator(Authenticators.form(counted));
            case BASIC -> builder.authenticator(Authenticators.basic("Search", counted));
        });
    }

    private int logIn(String user, String password) throws IOException {
        Client browser = new Client(server.url());
        Client.Received reply = way == Way.BASIC
                ? browser.get("/login", "Authorization", Credentials.basic(user, password, UTF_8))
                : browser.submit("/login", "username", user, "password", password);
        return reply.status();
    }

    private static List<Integer> thirtyAtOnce(Callable<Integer> request) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Integer> statuses = new ArrayList<>();
            for (Future<Integer> status : threads.invokeAll(Collections.nCopies(30, request))) {
                statuses.add(status.get());
            }
            return statuses;
        } finally {
            threads.shutdown();
        }
    }
}
