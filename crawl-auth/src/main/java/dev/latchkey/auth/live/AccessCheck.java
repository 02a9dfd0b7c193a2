package dev.latchkey.auth.live;

import dev.latchkey.access.Decision;
import dev.latchkey.auth.internal.Caller;
import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.LoginRejectedException;
import dev.latchkey.http.spi.RefusedException;
import dev.latchkey.pattern.HostPattern;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.util.List;
import java.util.Optional;
import okhttp3.Request;

/** The requests by which a {@link HeadRequest} decides one document. */
record AccessCheck(Caller searcher, List<HostPattern> patterns, List<DenyRule> denyRules) {
    private static final int MOST_REQUESTS = 20;

    Decision of(Url document) throws IOException {
        try {
            return follow(document, first(document));
        } catch (LoginRejectedException | RefusedException e) {
            return Decision.DENY;
        }
    }

    private Page first(Url document) throws IOException {
        if (denyRules.stream().noneMatch(DenyRule::readsBody)) {
            Page head = ask(document, new Request.Builder().head());
            // A web page that came without a challenge could be a login form.
            boolean needsBody = head.isOk() && head.isHtml() && !head.wasAuthorized();
            boolean unsupported = head.status() == HttpURLConnection.HTTP_BAD_METHOD
                    || head.status() == HttpURLConnection.HTTP_NOT_IMPLEMENTED;
            if (isDenied(head) || !(needsBody || unsupported)) {
                return head;
            }
        }
        return ask(document, new Request.Builder());
    }

    /** The crawler was sent the document itself, so a redirect counts only if it comes back to it. */
    private Decision follow(Url document, Page first) throws IOException {
        Page page = first;
        Url place = document;
        for (int requests = 1; requests < MOST_REQUESTS; requests++) {
            if (isDenied(page)) {
                return Decision.DENY;
            }
            if (page.redirect().isEmpty()) {
                return decide(page, place.equals(document));
            }
            Optional<Url> target = Url.parse(page.redirect().get().toString());
            if (target.isEmpty() || patternsOf(target.get()).isEmpty()) {
                return Decision.DENY;
            }
            place = target.get();
            page = ask(place, new Request.Builder());
        }
        throw new IOException(document.origin() + " redirects in a loop");
    }

    private static Decision decide(Page page, boolean isDocument) throws IOException {
        if (page.isOk()) {
            return isDocument && (page.wasAuthorized() || !page.asksForPassword()) ? Decision.PERMIT : Decision.DENY;
        }
        return switch (page.status()) {
            case 401, 403, 451 -> Decision.DENY;
            case 404, 410 -> Decision.INDETERMINATE;
            default -> throw new IOException(page.url().host() + " answered HTTP " + page.status());
        };
    }

    private boolean isDenied(Page page) {
        return denyRules.stream().anyMatch(rule -> rule.matches(page));
    }

    private Page ask(Url url, Request.Builder request) throws IOException {
        boolean allowsClearText = patternsOf(url).stream().anyMatch(HostPattern::saysPlainHttp);
        return Page.read(searcher.send(request.url(url.toString()), allowsClearText));
    }

    private List<HostPattern> patternsOf(Url url) {
        return patterns.stream().filter(pattern -> pattern.covers(url)).toList();
    }
}
