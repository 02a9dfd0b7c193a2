package dev.latchkey.crawl;

import dev.latchkey.credential.Login;
import dev.latchkey.credential.LoginFailedException;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The crawler's fetchers, by scheme. */
record Fetchers(Map<String, Fetcher> byScheme, UserAgent userAgent, Logins logins) {
    boolean reads(Url url) {
        return byScheme.containsKey(url.scheme());
    }

    FetchResult fetch(Url url, Optional<String> version) throws LoginFailedException {
        Optional<Login> login = logins.at(url);
        try {
            Fetcher fetcher = Objects.requireNonNull(byScheme.get(url.scheme()));
            return fetcher.fetch(new FetchRequest(url, userAgent.header(), version, login));
        } catch (LoginFailedException e) {
            throw e;
        } catch (IOException e) {
            return tryLater(e);
        }
    }

    /** Why a URL was refused, and what to do if that is for want of a rule. */
    String explain(Url url, FetchResult.Refused refusal, String patternToAdd) {
        return refusal.loginRequired() && logins.at(url).isEmpty()
                ? refusal.cause() + ": add a credential rule for " + patternToAdd
                : refusal.cause();
    }

    void close() {
        byScheme.values().stream().distinct().forEach(Fetcher::close);
    }

    static FetchResult.TryLater tryLater(IOException failure) {
        return new FetchResult.TryLater(
                Objects.requireNonNullElse(failure.getMessage(), failure.toString()), Optional.empty());
    }
}
