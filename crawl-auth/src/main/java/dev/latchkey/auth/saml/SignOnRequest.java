package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Constants.NS_SAML;
import static com.onelogin.saml2.util.Constants.NS_SAMLP;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.onelogin.saml2.util.Util;
import dev.latchkey.authn.IdentityProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.w3c.dom.Element;

/** An adaptor's question who a visitor is, which it signs and sends in the query of a redirect. */
record SignOnRequest(Adaptor adaptor, String id) {
    /** The signature is checked first, so nothing that a stranger sends is inflated or parsed. */
    static SignOnRequest read(String query, List<Adaptor> adaptors) throws IOException {
        List<Adaptor> signers = signersOf(query, adaptors);
        if (signers.isEmpty()) {
            throw new IOException("it is not signed with the certificate of a named adaptor");
        }
        Element request = Xml.one(Xml.parse(inflate(decoded(query, "SAMLRequest"))), NS_SAMLP, "AuthnRequest");
        String issuer = Xml.one(request, NS_SAML, "Issuer").getTextContent();
        String consumerUrl = request.getAttribute("AssertionConsumerServiceURL");
        String destination = request.getAttribute("Destination");
        // Adaptors share an entity ID by default, and may share a key, so only the consumer URL tells them apart.
        return signers.stream()
                .filter(adaptor -> adaptor.consumerUrl().equals(consumerUrl)
                        && adaptor.entityId().equals(issuer)
                        && adaptor.gsaSignOnUrl().equals(destination))
                .findFirst()
                .map(adaptor -> new SignOnRequest(adaptor, request.getAttribute("ID")))
                .orElseThrow(() -> new IOException("it is from %s at %s and for %s, which does not fit %s"
                        .formatted(issuer, consumerUrl, destination, signers)));
    }

    private static List<Adaptor> signersOf(String query, List<Adaptor> adaptors) throws IOException {
        String algorithm = decoded(query, "SigAlg");
        byte[] signature = Util.base64decoder(decoded(query, "Signature"));
        String signed = "SAMLRequest=" + escaped(query, "SAMLRequest") + "&SigAlg=" + escaped(query, "SigAlg");
        return adaptors.stream()
                .filter(adaptor -> adaptor.certificates().stream()
                        .anyMatch(certificate -> verifies(certificate, signed, signature, algorithm)))
                .toList();
    }

    private static boolean verifies(X509Certificate certificate, String signed, byte[] signature, String algorithm) {
        try {
            return Util.validateBinarySignature(signed, signature, certificate, algorithm);
        } catch (GeneralSecurityException e) {
            // Another adaptor's key, of another kind or length.
            return false;
        }
    }

    private static String decoded(String query, String name) throws IOException {
        return URLDecoder.decode(escaped(query, name), UTF_8);
    }

    private static String escaped(String query, String name) throws IOException {
        return Stream.of(query.split("&", -1))
                .filter(field -> field.startsWith(name + '='))
                .map(field -> field.substring(name.length() + 1))
                .findFirst()
                .orElseThrow(() -> new IOException("it has no " + name));
    }

    /** java-saml's own inflating cuts a long message off, and does not say so. */
    private static byte[] inflate(String base64) throws IOException {
        Inflater inflater = new Inflater(true);
        try (InputStream xml =
                new InflaterInputStream(new ByteArrayInputStream(Util.base64decoder(base64)), inflater)) {
            byte[] bytes = xml.readNBytes(IdentityProvider.MAX_MESSAGE_BYTES + 1);
            if (bytes.length > IdentityProvider.MAX_MESSAGE_BYTES) {
                throw new IOException("it inflates to more than " + IdentityProvider.MAX_MESSAGE_BYTES + " bytes");
            }
            return bytes;
        } finally {
            inflater.end();
        }
    }
}
