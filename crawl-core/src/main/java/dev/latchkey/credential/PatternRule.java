package dev.latchkey.credential;

import dev.latchkey.pattern.HostPattern;
import dev.latchkey.url.Url;
import java.util.Optional;

/** See {@link CredentialRule#of}. */
record PatternRule(HostPattern pattern, Credential credential) implements CredentialRule {
    @Override
    public Optional<Credential> credentialFor(Url url) {
        return pattern.covers(url) ? Optional.of(credential) : Optional.empty();
    }

    @Override
    public boolean allowsClearText() {
        return pattern.saysPlainHttp();
    }

    @Override
    public boolean shadows(CredentialRule later) {
        if (later instanceof MadePublic wrapper) {
            return shadows(wrapper.rule());
        }
        return later instanceof PatternRule other && pattern.includes(other.pattern);
    }

    @Override
    public String toString() {
        return credential + " for " + pattern;
    }
}
