package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Util.toXml;

import com.onelogin.saml2.util.Util;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Writes what an adaptor is told of a visitor. Nothing is signed: the adaptor fetches it over TLS, and checks no signature. */
final class SignOnResponses {
    /** An adaptor keeps an identity until the assertion ends, so this is how long it misses a logout or a change of groups. */
    private static final Duration LIFETIME = Duration.ofMinutes(5);

    /** It has no {@code NotBefore}, which an adaptor would refuse if its clock were five seconds behind. */
    private static final String RESPONSE = """
            <p:Response ID="%1$s" Version="2.0" IssueInstant="%3$s" InResponseTo="%5$s" Destination="%6$s">
            <Issuer>%7$s</Issuer>
            <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
            <Assertion ID="%2$s" Version="2.0" IssueInstant="%3$s">
            <Issuer>%7$s</Issuer>
            <Subject><NameID>%9$s</NameID><SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
            <SubjectConfirmationData InResponseTo="%5$s" Recipient="%6$s" NotOnOrAfter="%4$s"/>
            </SubjectConfirmation></Subject>
            <Conditions NotOnOrAfter="%4$s"><AudienceRestriction><Audience>%8$s</Audience></AudienceRestriction></Conditions>
            <AuthnStatement AuthnInstant="%3$s"><AuthnContext>
            <AuthnContextClassRef>urn:oasis:names:tc:SAML:2.0:ac:classes:unspecified</AuthnContextClassRef>
            </AuthnContext></AuthnStatement>
            <AttributeStatement><Attribute Name="%10$s"><AttributeValue>%11$s</AttributeValue></Attribute></AttributeStatement>
            </Assertion></p:Response>""";

    private static final String ENVELOPE = """
            <soap:Envelope xmlns:soap="http://schemas.xmlsoap.org/soap/envelope/"><soap:Body>
            <p:ArtifactResponse xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns="urn:oasis:names:tc:SAML:2.0:assertion"
             ID="%s" Version="2.0" IssueInstant="%s" InResponseTo="%s">
            <Issuer>%s</Issuer>
            <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
            %s
            </p:ArtifactResponse></soap:Body></soap:Envelope>""";

    private SignOnResponses() {}

    /** The response to a request, for {@link #envelope} to wrap. */
    static String response(SignOnRequest request, VisitorForAdaptor visitor, Instant now) {
        Adaptor adaptor = request.adaptor();
        Instant issued = now.truncatedTo(ChronoUnit.SECONDS);
        return RESPONSE.formatted(
                newId(),
                newId(),
                issued,
                issued.plus(LIFETIME),
                toXml(request.id()),
                toXml(adaptor.consumerUrl()),
                toXml(adaptor.gsaEntityId()),
                toXml(adaptor.entityId()),
                toXml(visitor.user().name()),
                SecurityManagerState.ATTRIBUTE,
                toXml(SecurityManagerState.of(visitor, now)));
    }

    /** The SOAP message that answers the {@code ArtifactResolve} of an ID. */
    static String envelope(Artifacts.Waiting waiting, String resolveId, Instant now) {
        return ENVELOPE.formatted(
                newId(),
                now.truncatedTo(ChronoUnit.SECONDS),
                toXml(resolveId),
                toXml(waiting.adaptor().gsaEntityId()),
                waiting.response());
    }

    private static String newId() {
        return Util.generateUniqueID("_");
    }
}
