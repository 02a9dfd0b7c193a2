package dev.latchkey.credential;

import dev.latchkey.url.Url;
import java.util.Optional;

/** See {@link CredentialRule#makePublic()}. */
record MadePublic(CredentialRule rule) implements CredentialRule {
    @Override
    public Optional<Credential> credentialFor(Url url) {
        return rule.credentialFor(url);
    }

    @Override
    public boolean makesPublic() {
        return true;
    }

    @Override
    public boolean allowsClearText() {
        return rule.allowsClearText();
    }

    @Override
    public boolean shadows(CredentialRule later) {
        return rule.shadows(later);
    }

    @Override
    public String toString() {
        return rule + ", made public";
    }
}
