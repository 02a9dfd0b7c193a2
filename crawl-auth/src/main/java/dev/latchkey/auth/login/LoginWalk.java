package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.CookieStore;
import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.http.spi.HttpCredential;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Request;
import org.jsoup.nodes.FormElement;

/** One walk through the pages of a login, with new cookies. */
final class LoginWalk {
    private static final int MOST_REDIRECTS = 20;

    private final LoginForm form;
    private final CookieStore.Transport transport;
    private final Headers headers;
    private final Login login;
    private final CookieStore cookies = new CookieStore();
    private final LoginSigns signs = new LoginSigns();
    private boolean passwordSent;

    /** A walk on behalf of a request, whose headers and terms it shares. */
    LoginWalk(LoginForm form, CookieStore.Transport transport, Request cause) {
        this.form = form;
        this.transport = transport;
        this.headers = cause.headers();
        this.login = HttpCredential.loginOf(cause);
    }

    /** The session; empty if the site refuses it. Whatever goes wrong after the password was sent counts as an attempt. */
    Optional<Session> run(String user, String password) throws IOException {
        try {
            return fillForms(user, password);
        } catch (IOException e) {
            throw passwordSent
                    ? new LoginRejectedException(
                            "the login of " + user + " broke off after its password was sent: " + e.getMessage())
                    : e;
        }
    }

    /** Whether a stranger who asks for a page is led to a known login. */
    boolean leadsTo(LoginSigns known, HttpUrl url) throws IOException {
        try {
            return mayVisit(url) && known.showsForm(follow(get(url)));
        } catch (LoginFailedException elsewhere) {
            return false;
        }
    }

    private Optional<Session> fillForms(String user, String password) throws IOException {
        HttpUrl start = HttpUrl.get(form.url().toString());
        checkMayVisit(start);
        Page page = follow(get(start));
        for (FormStep step : form.steps()) {
            Optional<FormElement> found = step.formOn(page);
            if (found.isEmpty() && passwordSent) {
                return Optional.empty();
            }
            FormElement element = found.orElseThrow(withoutForm(step, page));
            signs.addForm(step, element, page);
            Request request = step.submit(element, page, login, user, password)
                    .headers(headers)
                    .header("Origin", originOf(page.url()))
                    .header("Referer", Page.placeOf(page.url()))
                    .build();
            checkMayVisit(request.url());
            passwordSent |= step.asksForPassword();
            page = follow(request);
        }
        if (isRefusal(page) || signs.showsForm(page)) {
            return Optional.empty();
        }
        return Optional.of(new Session(cookies, signs));
    }

    /** A redirect after the password that leaves the named servers ends the walk, as a landing page may lie anywhere. */
    private Page follow(Request first) throws IOException {
        Request request = first;
        for (int hops = 0; hops <= MOST_REDIRECTS; hops++) {
            Page page = Page.read(cookies.send(request, transport));
            Optional<HttpUrl> target = page.redirect();
            if (target.isEmpty() || (passwordSent && !mayVisit(target.get()))) {
                return page;
            }
            checkMayVisit(target.get());
            if (!passwordSent) {
                signs.addHop(target.get());
            }
            boolean repeats = page.status() == 307 || page.status() == 308;
            request = repeats ? request.newBuilder().url(target.get()).build() : get(target.get());
        }
        throw new LoginFailedException("the login at " + Page.placeOf(first.url()) + " redirects in a loop");
    }

    private Request get(HttpUrl url) {
        return new Request.Builder().url(url).headers(headers).build();
    }

    private void checkMayVisit(HttpUrl url) throws LoginFailedException {
        if (!form.origins().contains(originOf(url))) {
            throw new LoginFailedException("the login leads to " + originOf(url)
                    + ". If that server may see the password, name it with LoginForm.via(...)");
        }
        HttpCredential.checkMayShowSecret(url, login);
    }

    private boolean mayVisit(HttpUrl url) {
        return form.origins().contains(originOf(url)) && HttpCredential.mayShowSecret(url, login);
    }

    private static boolean isRefusal(Page page) {
        return page.status() >= HttpURLConnection.HTTP_BAD_REQUEST && page.status() != HttpURLConnection.HTTP_NOT_FOUND;
    }

    private static Supplier<IOException> withoutForm(FormStep step, Page page) {
        String place = "the login page " + Page.placeOf(page.url());
        return () -> page.status() >= HttpURLConnection.HTTP_INTERNAL_ERROR
                ? new IOException(place + " answered HTTP " + page.status())
                : new LoginFailedException(
                        place + " (HTTP " + page.status() + ") has no form with the fields " + step.fields());
    }

    static String originOf(HttpUrl url) {
        return Url.of(url.toString()).origin();
    }
}
