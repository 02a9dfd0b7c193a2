package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.internal.HttpCredential;
import dev.latchkey.http.internal.RefusedException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Sends requests within a session, and logs in once for all threads when that has ended. A login page never gets past it.
 *
 * <p>A page that demands a login right after one is either closed to the account, or the login has failed without saying so.
 * A witness tells which: a page that is known to open with a session and not without.
 */
final class SessionKeeper implements Interceptor {
    private static final int MOST_ROUNDS = 3;
    private static final int MOST_PROBES = 20;

    /** Only if it answers 403 without a session does a 403 elsewhere mean that the session has ended. */
    private record Witness(HttpUrl url, int loggedOutStatus) {}

    private final LoginForm form;
    private final String user;
    private final Secret password;
    private final AtomicInteger probes = new AtomicInteger();
    private volatile Optional<Session> current = Optional.empty();
    private volatile Optional<Witness> witness = Optional.empty();

    SessionKeeper(LoginForm form, String user, Secret password) {
        this.form = form;
        this.user = user;
        this.password = password;
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        HttpCredential.checkMayShowSecret(chain.request());
        for (int round = 1; ; round++) {
            Optional<Session> used = current;
            Optional<Response> response = used.isPresent() ? fetch(chain, used.get()) : Optional.empty();
            if (response.isPresent()) {
                return response.get();
            }
            synchronized (this) {
                // Another thread's new session is worth a try, but not for ever.
                if (current.equals(used) || round == MOST_ROUNDS) {
                    return logIn(chain);
                }
            }
        }
    }

    private Response logIn(Chain chain) throws IOException {
        Login login = HttpCredential.loginOf(chain.request());
        String secret = login.reveal(password);
        return login.lockout()
                .attempts(user, secret)
                .logIn(form.url().origin(), () -> logInAndFetch(chain, secret))
                .response()
                .orElseThrow(() -> new RefusedException(login.credential()));
    }

    /** Of a login that worked. There is no response if the page is closed to the account. */
    private record Outcome(Optional<Response> response) {}

    private Optional<Outcome> logInAndFetch(Chain chain, String secret) throws IOException {
        Headers headers = unconditional(chain.request()).build().headers();
        Optional<Session> session = new LoginWalk(form, chain::proceed, headers).run(user, secret);
        if (session.isEmpty()) {
            return Optional.empty();
        }
        try {
            // First, since a page that is closed to the account may end the session.
            boolean proven = witnessOpens(chain, session.get());
            Optional<Response> response = fetch(chain, session.get());
            return proven || response.isPresent() ? Optional.of(new Outcome(response)) : Optional.empty();
        } finally {
            // Only now, so that other threads cannot use the session up before this page is read.
            current = session;
        }
    }

    private Optional<Response> fetch(Chain chain, Session session) throws IOException {
        Optional<Witness> candidate = probe(chain, session.signs());
        Optional<Response> response = send(chain, chain.request(), session);
        if (candidate.isPresent()
                && response.filter(answer -> answer.isSuccessful() || answer.code() == 304)
                        .isPresent()) {
            witness = candidate;
        }
        return response;
    }

    /** While there is no witness, asks for the page without a session. */
    private Optional<Witness> probe(Chain chain, LoginSigns signs) throws IOException {
        if (witness.isPresent() || probes.getAndUpdate(made -> Math.min(made + 1, MOST_PROBES)) == MOST_PROBES) {
            return Optional.empty();
        }
        Page page = Page.read(chain.proceed(unconditional(chain.request()).build()));
        return signs.demandsLogin(page) || page.status() == HttpURLConnection.HTTP_FORBIDDEN
                ? Optional.of(new Witness(page.url(), page.status()))
                : Optional.empty();
    }

    private boolean witnessOpens(Chain chain, Session session) throws IOException {
        Optional<Witness> known = witness;
        if (known.isEmpty()) {
            return false;
        }
        Optional<Response> response = send(
                chain, unconditional(chain.request()).url(known.get().url()).build(), session);
        response.ifPresent(Response::close);
        if (response.isEmpty()) {
            witness = Optional.empty();
            probes.set(0);
        }
        return response.isPresent();
    }

    /** Empty if the answer demands a login. */
    private Optional<Response> send(Chain chain, Request request, Session session) throws IOException {
        Response response = session.cookies().send(request, chain::proceed);
        boolean loggedOut = response.code() == HttpURLConnection.HTTP_FORBIDDEN
                && witness.filter(known -> known.loggedOutStatus() == response.code())
                        .isPresent();
        if (loggedOut || session.signs().demandsLogin(Page.peek(response))) {
            response.close();
            return Optional.empty();
        }
        return Optional.of(response);
    }

    private static Request.Builder unconditional(Request request) {
        return request.newBuilder().get().removeHeader("If-None-Match").removeHeader("If-Modified-Since");
    }
}
