package dev.latchkey.authn;

/** Finds out who sent a request. It needs no web framework, and keeps no session: that is the host's job. Thread-safe. */
@FunctionalInterface
public interface Authenticator {
    /** Who it is, or how to ask. A server that cannot be reached is a reason for a challenge, not an exception. */
    Authentication authenticate(WebRequest request);

    /** Tries another if this one verifies nobody. If neither does, a client is offered {@linkplain Authentication.Challenge#or both}. */
    default Authenticator or(Authenticator other) {
        return request -> {
            Authentication first = authenticate(request);
            if (!(first instanceof Authentication.Challenge challenge)) {
                return first;
            }
            Authentication second = other.authenticate(request);
            return second instanceof Authentication.Challenge next ? challenge.or(next) : second;
        };
    }
}
