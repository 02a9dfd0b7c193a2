package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.http.spi.RefusedException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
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
    private static final Set<Integer> REFUSALS =
            Set.of(HttpURLConnection.HTTP_FORBIDDEN, HttpURLConnection.HTTP_NOT_FOUND);

    /** A redirect elsewhere may mean that the session has ended, and so may a 403 or 404 if that is what strangers get here. */
    private record Witness(HttpUrl url, int loggedOutStatus) {
        boolean resembles(Page page) {
            return page.redirect().isPresent() || (!page.isOk() && page.status() == loggedOutStatus);
        }
    }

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
        Optional<Session> session = walk(chain).run(user, secret);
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

    /** Empty if the answer demands a login. */
    private Optional<Response> fetch(Chain chain, Session session) throws IOException {
        Optional<Witness> candidate = probe(chain, session.signs());
        Response response = session.cookies().send(chain.request(), chain::proceed);
        Page page = Page.peek(response);
        if (session.signs().isLogin(page)) {
            response.close();
            return Optional.empty();
        }
        if (page.redirect().isPresent()
                || witness.filter(known -> known.resembles(page)).isPresent()) {
            Response kept = detach(response);
            return hasEnded(chain, session, page) ? Optional.empty() : Optional.of(kept);
        }
        if (candidate.isPresent() && (page.isOk() || page.status() == HttpURLConnection.HTTP_NOT_MODIFIED)) {
            witness = candidate;
        }
        return Optional.of(response);
    }

    /** Whether a redirect or an error stands for a login. */
    private boolean hasEnded(Chain chain, Session session, Page page) throws IOException {
        Optional<Witness> known = witness;
        Optional<HttpUrl> suspect = page.redirect().filter(session.signs()::passedThrough);
        if (suspect.isPresent()) {
            if (!LoginWalk.originOf(suspect.get()).equals(LoginWalk.originOf(page.url()))) {
                return true;
            }
            Page target = read(chain, suspect.get(), session);
            if (session.signs().isLogin(target)
                    || (known.isEmpty() && target.redirect().isPresent())) {
                return true;
            }
        }
        return known.isPresent() && !opens(chain, known.get(), session);
    }

    /** While there is no witness, asks for the page without a session. */
    private Optional<Witness> probe(Chain chain, LoginSigns signs) throws IOException {
        if (witness.isPresent() || probes.getAndUpdate(made -> Math.min(made + 1, MOST_PROBES)) == MOST_PROBES) {
            return Optional.empty();
        }
        Page page = Page.read(chain.proceed(unconditional(chain.request()).build()));
        Optional<HttpUrl> target = page.redirect();
        boolean closed = target.isPresent()
                ? walk(chain).leadsTo(signs, target.get())
                : signs.isLogin(page) || REFUSALS.contains(page.status());
        return closed ? Optional.of(new Witness(page.url(), page.status())) : Optional.empty();
    }

    private boolean witnessOpens(Chain chain, Session session) throws IOException {
        Optional<Witness> known = witness;
        if (known.isEmpty()) {
            return false;
        }
        boolean opens = opens(chain, known.get(), session);
        if (!opens) {
            witness = Optional.empty();
            probes.set(0);
        }
        return opens;
    }

    private LoginWalk walk(Chain chain) {
        return new LoginWalk(
                form, new LoginTransport(chain), unconditional(chain.request()).build());
    }

    private static boolean opens(Chain chain, Witness witness, Session session) throws IOException {
        Page page = read(chain, witness.url(), session);
        return page.isOk() && page.redirect().isEmpty() && !session.signs().isLogin(page);
    }

    private static Page read(Chain chain, HttpUrl url, Session session) throws IOException {
        return Page.read(
                session.cookies().send(unconditional(chain.request()).url(url).build(), chain::proceed));
    }

    /** A call can make no further request while a response is open. */
    private static Response detach(Response response) throws IOException {
        try (response) {
            return response.newBuilder()
                    .body(response.peekBody(Page.MOST_BYTES))
                    .build();
        }
    }

    private static Request.Builder unconditional(Request request) {
        return request.newBuilder().get().removeHeader("If-None-Match").removeHeader("If-Modified-Since");
    }
}
