package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.authn.Authentication;
import dev.latchkey.authn.Authenticator;
import dev.latchkey.authn.WebRequest;
import dev.latchkey.search.SearchResults;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** What a host's search page does with any authenticator, in any web framework. */
public record SecuredSearch(Appliance appliance, Authenticator login) implements AutoCloseable {
    public SearchResults answer(
            String query, WebRequest request, IntConsumer setStatus, BiConsumer<String, String> addHeader) {
        // begin
        Authentication visitor = login.authenticate(request); // WebRequest.of(headers)
        visitor.headers().forEach(header -> addHeader.accept(header.getKey(), header.getValue()));
        if (visitor instanceof Authentication.Challenge challenge) {
            setStatus.accept(challenge.status());
        }
        SearchResults results = appliance.search(query, visitor.identity()); // public ones, unless verified
        // end
        return results;
    }

    @Override
    public void close() {
        appliance.close();
    }
}
