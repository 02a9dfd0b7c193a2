package dev.latchkey.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.onelogin.saml2.util.Constants;
import com.onelogin.saml2.util.SchemaFactory;
import com.onelogin.saml2.util.Util;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.security.Signature;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.RequestBody;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.w3c.dom.Document;

/**
 * Plays a version 4 adaptor with {@code server.secure=true}: it sends what Google's library sends, and refuses what that refuses.
 * Its one document is for the group hr. It logs everybody in as {@code CORP\ann}, who is in that group.
 */
final class SecureAdaptor implements AutoCloseable {
    static final String GSA_HOSTNAME = "search.example.test";
    static final String GSA = "https://" + GSA_HOSTNAME + "/security-manager/";
    static final String TEXT = "Salaries rise in May.";

    private static final String ANSWER = """
            <p:Response xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" xmlns="urn:oasis:names:tc:SAML:2.0:assertion" ID="r"
             Version="2.0" IssueInstant="%1$s" InResponseTo="%3$s" Destination="%4$s"><Issuer>%5$s</Issuer>
            <p:Status><p:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:Success"/></p:Status>
            <Assertion ID="a" Version="2.0" IssueInstant="%1$s"><Issuer>%5$s</Issuer>
            <Subject><NameID>CORP\\ann</NameID><SubjectConfirmation Method="urn:oasis:names:tc:SAML:2.0:cm:bearer">
            <SubjectConfirmationData InResponseTo="%3$s" Recipient="%4$s" NotOnOrAfter="%2$s"/></SubjectConfirmation></Subject>
            <Conditions NotBefore="%1$s" NotOnOrAfter="%2$s"><AudienceRestriction><Audience>%6$s</Audience></AudienceRestriction>
            </Conditions><AuthnStatement AuthnInstant="%1$s"><AuthnContext><AuthnContextClassRef>urn:any</AuthnContextClassRef>
            </AuthnContext></AuthnStatement><AttributeStatement><Attribute Name="member-of"><AttributeValue>hr</AttributeValue>
            </Attribute></AttributeStatement></Assertion></p:Response>""";

    /** Whom it takes a browser for. Each name is preceded by its namespace. */
    record Visitor(String user, List<String> groups, Instant until) {}

    private interface Handler {
        void handle(HttpExchange exchange) throws Exception;
    }

    volatile String entityId = "http://google.com/enterprise/gsa/adaptor";
    volatile String gsaEntityId = "http://google.com/enterprise/gsa/security-manager";
    volatile HeldCertificate signer;
    volatile UnaryOperator<String> afterSigning = UnaryOperator.identity();

    /** Its own connection to the server. */
    volatile Client backChannel;

    volatile String lastResolved = "";
    volatile Visitor lastVisitor;

    private final HttpsServer server;
    private final InstantSource clock;
    private final Map<String, String> requestOfSession = new ConcurrentHashMap<>();
    private final Map<String, Visitor> visitorOfSession = new ConcurrentHashMap<>();

    SecureAdaptor(HeldCertificate key, InstantSource clock) throws IOException {
        this.signer = key;
        this.clock = clock;
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(
                new HandshakeCertificates.Builder().heldCertificate(key).build().sslContext()));
        serve("/doc/pay", this::document);
        serve("/samlassertionconsumer", this::consume);
        serve("/samlip", this::identify);
        server.start();
    }

    String url(String path) {
        return "https://" + server.getAddress().getAddress().getHostAddress() + ':'
                + server.getAddress().getPort() + path;
    }

    String request(String id) {
        return """
                <p:AuthnRequest xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" ID="%s" Version="2.0" IssueInstant="%s"
                 AssertionConsumerServiceURL="%s" Destination="%s" IsPassive="false" ProviderName="GSA Adaptor"
                 ProtocolBinding="urn:oasis:names:tc:SAML:2.0:bindings:HTTP-Artifact"
                ><Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">%s</Issuer></p:AuthnRequest>""".formatted(id, clock.instant(), url("/samlassertionconsumer"), GSA + "samlauthn", entityId);
    }

    /** The link that takes a request to the server. */
    String signed(String request) throws Exception {
        String query = "SAMLRequest=" + URLEncoder.encode(Util.deflatedBase64encoded(request), UTF_8) + "&SigAlg="
                + URLEncoder.encode(Constants.RSA_SHA1, UTF_8);
        Signature signature = Signature.getInstance("SHA1withRSA");
        signature.initSign(signer.keyPair().getPrivate());
        signature.update(query.getBytes(UTF_8));
        return GSA + "samlauthn?" + query + "&Signature="
                + URLEncoder.encode(Base64.getEncoder().encodeToString(signature.sign()), UTF_8);
    }

    /** The library does not sign this message. */
    Client.Received resolve(Client sender, String artifact) throws IOException {
        String message = """
                <s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body>
                <p:ArtifactResolve xmlns:p="urn:oasis:names:tc:SAML:2.0:protocol" ID="_resolve" Version="2.0" IssueInstant="%s">
                <Issuer xmlns="urn:oasis:names:tc:SAML:2.0:assertion">%s</Issuer><p:Artifact>%s</p:Artifact>
                </p:ArtifactResolve></s:Body></s:Envelope>""".formatted(clock.instant(), entityId, artifact);
        return sender.send(
                sender.to(GSA + "samlartifact").post(RequestBody.create(message, MediaType.get("text/xml"))));
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void document(HttpExchange exchange) throws Exception {
        Visitor visitor = visitorOfSession.get(sessionOf(exchange));
        if (visitor != null && clock.instant().isBefore(visitor.until())) {
            boolean permitted = visitor.groups().contains("Default:hr");
            reply(exchange, permitted ? 200 : 403, permitted ? TEXT : "Forbidden");
            return;
        }
        String session = "sessid=" + UUID.randomUUID();
        String id = "_" + UUID.randomUUID();
        requestOfSession.put(session, id);
        exchange.getResponseHeaders().add("Set-Cookie", session + "; Path=/");
        exchange.getResponseHeaders().add("Location", signed(request(id)));
        reply(exchange, 307, "Redirect");
    }

    private void consume(HttpExchange exchange) throws Exception {
        String id = requestOfSession.remove(sessionOf(exchange));
        require(id != null && exchange.getRequestMethod().equals("GET"), "no login is under way");
        Client.Received resolved =
                resolve(backChannel, exchange.getRequestURI().getQuery().replaceFirst("^SAMLart=", ""));
        require(resolved.status() == 200, "the artifact is not resolved");
        lastResolved = resolved.text();
        String inner = lastResolved.replaceAll("(?s)^.*?<\\w+:Body>|</\\w+:Body>.*", "");
        Document xml = Util.loadXML(inner);
        require(Util.validateXML(xml, SchemaFactory.SAML_SCHEMA_PROTOCOL_2_0), "it is no SAML");

        String assertion = "ArtifactResponse/Response/Assertion/";
        String bearer = assertion + "Subject/SubjectConfirmation/";
        Map.of(
                        "ArtifactResponse/Response/Issuer",
                        gsaEntityId,
                        "ArtifactResponse/Response/Status/StatusCode/@Value",
                        Constants.STATUS_SUCCESS,
                        assertion + "Issuer",
                        gsaEntityId,
                        assertion + "Conditions/AudienceRestriction/Audience",
                        entityId,
                        bearer + "@Method",
                        Constants.CM_BEARER,
                        bearer + "SubjectConfirmationData/@Recipient",
                        url("/samlassertionconsumer"),
                        bearer + "SubjectConfirmationData/@InResponseTo",
                        id,
                        assertion + "AttributeStatement/Attribute/@Name",
                        "SecurityManagerState")
                .forEach((path, expected) -> require(textAt(xml, path).equals(expected), path));
        require(!textAt(xml, assertion + "AuthnStatement/@AuthnInstant").isEmpty(), "it states no login");
        require(!textAt(xml, assertion + "Subject/NameID").isEmpty(), "it names nobody");
        Instant until = Instant.parse(textAt(xml, bearer + "SubjectConfirmationData/@NotOnOrAfter"));
        require(clock.instant().isBefore(until), "it has ended");

        lastVisitor = visitorIn(textAt(xml, assertion + "AttributeStatement/Attribute/AttributeValue"), until);
        visitorOfSession.put(sessionOf(exchange), lastVisitor);
        exchange.getResponseHeaders().add("Location", url("/doc/pay"));
        reply(exchange, 303, "Redirect");
    }

    private static Visitor visitorIn(String json, Instant until) throws IOException {
        JsonNode state = new JsonMapper().readTree(json);
        JsonNode credentials = state.at("/verifiedCredentials/0");
        require(state.path("version").asInt() == 1, "the state has another version");
        require(state.at("/basicCredentials/groups").isArray(), "credentials need a list of groups");
        require(state.path("pviCredentials").equals(credentials), "releases would disagree");
        List<String> groups = new ArrayList<>();
        credentials.get("groups").forEach(group -> groups.add(nameOf(group, "namespace", "name")));
        return new Visitor(nameOf(credentials, "name_space", "username"), groups, until);
    }

    private static String nameOf(JsonNode principal, String namespace, String name) {
        return principal.get(namespace).asText()
                + ':'
                + principal.get(name).asText()
                + (principal.has("domain") ? '@' + principal.get("domain").asText() : "");
    }

    /** java-saml checks an assertion's dates by the system's clock. */
    private void identify(HttpExchange exchange) throws Exception {
        String encoded = HttpUrl.get(url(exchange.getRequestURI().toString())).queryParameter("SAMLRequest");
        Document request = Util.loadXML(Util.base64decodedInflated(encoded));
        String consumer = GSA + "samlassertionconsumer";
        Map.of(
                        "AuthnRequest/Issuer",
                        gsaEntityId,
                        "AuthnRequest/@Destination",
                        url("/samlip"),
                        "AuthnRequest/@AssertionConsumerServiceURL",
                        consumer,
                        "AuthnRequest/@ProtocolBinding",
                        Constants.BINDING_HTTP_POST)
                .forEach((path, expected) -> require(textAt(request, path).equals(expected), path));
        Instant now = Instant.now();
        String answer = ANSWER.formatted(
                now, now.plusSeconds(30), textAt(request, "AuthnRequest/@ID"), consumer, entityId, gsaEntityId);
        String signed = Util.addSign(
                Util.loadXML(answer),
                signer.keyPair().getPrivate(),
                signer.certificate(),
                Constants.RSA_SHA1,
                Constants.SHA1);
        reply(
                exchange,
                200,
                "<form id=saml method=post action='%s'><input type=hidden name=SAMLResponse value='%s'></form>"
                        .formatted(consumer, Util.base64encoder(afterSigning.apply(signed))));
    }

    private void serve(String path, Handler handler) {
        server.createContext(path, exchange -> {
            try {
                handler.handle(exchange);
            } catch (Exception e) {
                reply(exchange, 403, "The adaptor refuses: " + e.getMessage());
            }
        });
    }

    private static void reply(HttpExchange exchange, int status, String text) throws IOException {
        try (exchange) {
            byte[] body = text.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static String sessionOf(HttpExchange exchange) {
        return exchange.getRequestHeaders().getOrDefault("Cookie", List.of()).stream()
                .flatMap(header -> List.of(header.split("; ", -1)).stream())
                .filter(cookie -> cookie.startsWith("sessid="))
                .collect(Collectors.joining());
    }

    private static String textAt(Document xml, String path) {
        try {
            return XPathFactory.newDefaultInstance()
                    .newXPath()
                    .evaluate(("/" + path).replaceAll("/(\\w+)", "/*[local-name()='$1']"), xml);
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(path, e);
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalStateException(otherwise);
        }
    }
}
