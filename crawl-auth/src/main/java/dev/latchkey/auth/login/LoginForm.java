package dev.latchkey.auth.login;

import dev.latchkey.credential.Credential;
import dev.latchkey.credential.Secret;
import dev.latchkey.http.spi.Settings;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.stream.Stream;

/**
 * How to log in through a site's HTML forms. No script runs. Immutable.
 *
 * <pre>{@code
 * LoginForm.at("https://wiki.example.com/login")
 *         .step(FormField.user("username"), FormField.password("password"))
 *         .as("crawler", secret)
 * }</pre>
 */
public final class LoginForm {
    private final Url url;
    private final List<String> origins;
    private final List<FormStep> steps;

    private LoginForm(Url url, List<String> origins, List<FormStep> steps) {
        this.url = url;
        this.origins = origins;
        this.steps = steps;
    }

    /** Starts at the login page, or at a protected page that leads to it. */
    public static LoginForm at(String url) {
        Url start = Settings.webUrl(url);
        return new LoginForm(start, List.of(start.origin()), List.of());
    }

    /**
     * Fills in the next form and submits it, with its hidden fields as they are. The form is the first that has the user and
     * password fields among these. With no fields, this submits a page that would do so itself by script.
     */
    public LoginForm step(FormField... fields) {
        return new LoginForm(
                url,
                origins,
                Stream.concat(steps.stream(), Stream.of(new FormStep(List.of(fields))))
                        .toList());
    }

    /** Lets the login pass through other servers, such as {@code https://sso.example.com/}. It goes to no others. */
    public LoginForm via(String... servers) {
        Stream<String> more =
                Stream.of(servers).map(server -> Settings.webUrl(server).origin());
        return new LoginForm(url, Stream.concat(origins.stream(), more).toList(), steps);
    }

    /** The credential that logs in this way, and again whenever its session has ended. */
    public Credential as(String user, Secret password) {
        if (steps.stream().noneMatch(FormStep::asksForPassword)) {
            throw new IllegalStateException("A login form needs a step with FormField.password(...)");
        }
        return new FormLogin(this, user, password);
    }

    Url url() {
        return url;
    }

    List<String> origins() {
        return origins;
    }

    List<FormStep> steps() {
        return steps;
    }
}
