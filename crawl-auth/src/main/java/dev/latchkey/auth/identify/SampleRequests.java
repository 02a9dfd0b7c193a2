package dev.latchkey.auth.identify;

import dev.latchkey.auth.internal.Caller;
import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.Credential;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.http.spi.HttpClients;
import dev.latchkey.http.spi.NoCredential;
import dev.latchkey.http.spi.RefusedException;
import dev.latchkey.net.Network;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import okhttp3.Request;

/** Asks for a sample page with a credential, and without, since a page that anyone can read proves nothing. */
record SampleRequests(Url url, HttpClients clients) {
    /** These say nothing of who may read the page. */
    private static final Set<Integer> BUSY = Set.of(408, 425, 429);

    SampleRequests(Url url, Network network) {
        this(url, new HttpClients(network, Duration.ofSeconds(5)));
    }

    /** What the page says of the credential's owner; empty if it does not let them in. */
    Optional<StatedUser> admit(Credential credential) throws IOException {
        Optional<StatedUser> stated = ask(credential);
        if (stated.isEmpty()) {
            return stated;
        }
        Optional<StatedUser> stranger = ask(NoCredential.NONE);
        if (stranger.isPresent()
                && (stated.get().name().isEmpty()
                        || stated.get().name().equals(stranger.get().name()))) {
            throw new IOException("the sample page " + url + " answers the same without a login");
        }
        return stated;
    }

    private Optional<StatedUser> ask(Credential credential) throws IOException {
        try (Caller caller = new Caller(clients, credential)) {
            Page page = Page.read(caller.send(new Request.Builder().url(url.toString()), true));
            if (page.status() >= HttpURLConnection.HTTP_INTERNAL_ERROR || BUSY.contains(page.status())) {
                throw new IOException("the sample page " + url + " answered HTTP " + page.status());
            }
            return page.isOk() && page.redirect().isEmpty() && !page.asksForPassword()
                    ? Optional.of(StatedUser.in(page.headers()))
                    : Optional.empty();
        } catch (LoginRejectedException | RefusedException e) {
            return Optional.empty();
        }
    }
}
