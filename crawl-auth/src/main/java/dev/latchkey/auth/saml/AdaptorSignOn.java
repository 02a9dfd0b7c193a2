package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Constants.NS_SAMLP;
import static com.onelogin.saml2.util.Constants.NS_SOAP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.ResolvedIdentity;
import dev.latchkey.authn.IdentityProvider;
import dev.latchkey.authn.WebRequest;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.InstantSource;
import java.util.List;
import org.w3c.dom.Element;

/**
 * Tells the named adaptors, and nobody else, who their visitors are, as the GSA's security manager did. They learn the user and the
 * groups, and never a password. Artifacts are kept in memory, so the browser and the adaptor must reach the same JVM. Thread-safe.
 */
public final class AdaptorSignOn implements IdentityProvider {
    private final List<Adaptor> adaptors;
    private final InstantSource clock;
    private final Artifacts artifacts;

    private AdaptorSignOn(List<Adaptor> adaptors, InstantSource clock) {
        this.adaptors = adaptors;
        this.clock = clock;
        this.artifacts = new Artifacts(clock);
    }

    /** One for these adaptors. */
    public static AdaptorSignOn of(Adaptor... adaptors) {
        if (adaptors.length == 0) {
            throw new IllegalArgumentException("Name at least one adaptor");
        }
        return new AdaptorSignOn(List.of(adaptors), InstantSource.system());
    }

    /** A new one for the same adaptors, whose artifacts and assertions go by this clock. */
    public AdaptorSignOn withClock(InstantSource clock) {
        return new AdaptorSignOn(adaptors, clock);
    }

    @Override
    public SignOn begin(String query) {
        try {
            SignOnRequest request = SignOnRequest.read(query, adaptors);
            return visitor -> complete(request, visitor);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    @Override
    public String resolve(byte[] message, WebRequest sender) {
        try {
            Element body = Xml.one(Xml.parse(message), NS_SOAP, "Envelope", "Body");
            Element resolve = Xml.one(body, NS_SAMLP, "ArtifactResolve");
            // An artifact that a stranger presents has leaked, so it is spent before the sender is looked at.
            Artifacts.Waiting waiting = artifacts
                    .spend(Xml.one(resolve, NS_SAMLP, "Artifact")
                            .getTextContent()
                            .strip())
                    .orElseThrow(() -> new IOException("the artifact is unknown, used or older than a minute"));
            if (!waiting.adaptor().isClient(sender.certificates())) {
                throw new IOException("the sender did not show the certificate of " + waiting.adaptor()
                        + ". The server must ask for it, by Tls.askSearchersFor(...)");
            }
            return SignOnResponses.envelope(waiting, resolve.getAttribute("ID"), clock.instant());
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private String complete(SignOnRequest request, ResolvedIdentity resolved) {
        VisitorForAdaptor visitor = VisitorForAdaptor.of(resolved, request.adaptor());
        String response = SignOnResponses.response(request, visitor, clock.instant());
        String artifact = artifacts.issue(new Artifacts.Waiting(request.adaptor(), response));
        return request.adaptor().consumerUrl() + "?SAMLart=" + URLEncoder.encode(artifact, UTF_8);
    }
}
