package dev.latchkey.authn;

import dev.latchkey.access.ResolvedIdentity;

/**
 * Tells other servers who their visitors are, by SAML's artifact binding. Such a server sends a browser here with a request. The
 * browser goes back with an artifact, which that server exchanges for the identity on a connection of its own. Thread-safe.
 *
 * <p>Each method refuses with an {@link IllegalArgumentException}, whose message is for the host's log and not for the sender.
 */
public interface IdentityProvider {
    /** The size of the largest message that {@link #resolve} needs to be given. */
    int MAX_MESSAGE_BYTES = 16 << 10;

    /** A request of a known server, which waits for the visitor to be identified. */
    @FunctionalInterface
    interface SignOn {
        /**
         * The URL to send the browser to. The server there will learn the user and the groups.
         *
         * @param visitor as {@code Appliance.resolve} gives it, since a group that is missing would lift its denies
         */
        String complete(ResolvedIdentity visitor);
    }

    /**
     * Checks the request that a browser brings, before anyone is asked to log in.
     *
     * @param query the URL's query, still escaped as it was sent
     */
    SignOn begin(String query);

    /**
     * Answers a server that presents an artifact.
     *
     * @param message the SOAP message that it has posted, which may be malformed
     * @param sender its request, with the certificates of the TLS handshake
     * @return the SOAP message to reply with
     */
    String resolve(byte[] message, WebRequest sender);
}
