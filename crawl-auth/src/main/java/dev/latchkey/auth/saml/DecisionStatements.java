package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Constants.NS_SAML;
import static com.onelogin.saml2.util.Constants.NS_SAMLP;
import static com.onelogin.saml2.util.Constants.NS_SOAP;
import static com.onelogin.saml2.util.Constants.STATUS_SUCCESS;

import dev.latchkey.access.Decision;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.w3c.dom.Element;

/** Reads a service's answer. Like the GSA, it pairs statements with queries by their resource, and not by ID. */
final class DecisionStatements {
    private DecisionStatements() {}

    static Map<String, Decision> read(byte[] soap, String nameId) throws IOException {
        List<Element> responses = Xml.at(Xml.parse(soap), NS_SOAP, "Envelope", "Body").stream()
                .flatMap(body -> Xml.at(body, NS_SAMLP, "Response").stream())
                .toList();
        if (responses.isEmpty()) {
            throw new IOException("the answer holds no SAML response");
        }
        Map<String, Decision> decisions = new HashMap<>();
        for (Element response : responses) {
            if (!succeeded(response)) {
                throw new IOException("the service reports an error");
            }
            Xml.at(response, NS_SAML, "Assertion").stream()
                    .filter(assertion -> isAbout(nameId, assertion))
                    .flatMap(assertion -> Xml.at(assertion, NS_SAML, "AuthzDecisionStatement").stream())
                    .forEach(statement -> decisions.merge(
                            statement.getAttribute("Resource"), decisionOf(statement), DecisionStatements::stricter));
        }
        return decisions;
    }

    private static boolean succeeded(Element response) {
        return Xml.at(response, NS_SAMLP, "Status", "StatusCode").stream()
                .anyMatch(code -> code.getAttribute("Value").equals(STATUS_SUCCESS));
    }

    private static boolean isAbout(String nameId, Element assertion) {
        return Xml.at(assertion, NS_SAML, "Subject", "NameID").stream()
                .anyMatch(name -> name.getTextContent().strip().equals(nameId));
    }

    private static Decision decisionOf(Element statement) {
        return switch (statement.getAttribute("Decision")) {
            case "Permit" -> Decision.PERMIT;
            case "Indeterminate" -> Decision.INDETERMINATE;
            default -> Decision.DENY;
        };
    }

    private static Decision stricter(Decision one, Decision other) {
        return one == Decision.DENY || other == Decision.PERMIT ? one : other;
    }
}
