package dev.latchkey.auth.saml;

import static com.onelogin.saml2.util.Constants.NS_SAML;
import static com.onelogin.saml2.util.Constants.NS_SAMLP;
import static com.onelogin.saml2.util.Constants.NS_SOAP;

import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.authz.Candidate;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.UUID;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes the SOAP message that asks about some documents for one user. */
record DecisionQueries(String issuer, Identity identity, Instant now) {
    private static final String NS_GOOGLE = "http://www.google.com/";

    /** As the GSA sent it: without the domain, which the extension carries. */
    String nameId() {
        return user().account();
    }

    byte[] about(List<Candidate> batch) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(bytes, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeStartElement("soap", "Envelope", NS_SOAP);
            xml.writeNamespace("soap", NS_SOAP);
            xml.writeStartElement("soap", "Body", NS_SOAP);
            for (int index = 0; index < batch.size(); index++) {
                writeQuery(xml, batch.get(index).url(), index == 0);
            }
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException("the query cannot be written", e);
        }
        return bytes.toByteArray();
    }

    private void writeQuery(XMLStreamWriter xml, String url, boolean withGroups) throws XMLStreamException {
        xml.writeStartElement("samlp", "AuthzDecisionQuery", NS_SAMLP);
        xml.writeNamespace("samlp", NS_SAMLP);
        xml.writeNamespace("saml", NS_SAML);
        xml.writeAttribute("ID", "_" + UUID.randomUUID());
        xml.writeAttribute("Version", "2.0");
        xml.writeAttribute("IssueInstant", now.truncatedTo(ChronoUnit.SECONDS).toString());
        xml.writeAttribute("Resource", url);
        writeText(xml, "Issuer", issuer);
        if (withGroups) {
            writeExtension(xml);
        }
        xml.writeStartElement("saml", "Subject", NS_SAML);
        writeText(xml, "NameID", nameId());
        xml.writeEndElement();
        xml.writeStartElement("saml", "Action", NS_SAML);
        xml.writeAttribute("Namespace", "urn:oasis:names:tc:SAML:1.0:action:ghpp");
        xml.writeCharacters("GET");
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private void writeExtension(XMLStreamWriter xml) throws XMLStreamException {
        xml.writeStartElement("samlp", "Extensions", NS_SAMLP);
        xml.writeStartElement("goog", "SecmgrCredential", NS_GOOGLE);
        xml.writeNamespace("goog", NS_GOOGLE);
        writeName(xml, user());
        for (Principal group : identity.groups()) {
            xml.writeEmptyElement("goog", "Group", NS_GOOGLE);
            writeName(xml, group);
        }
        xml.writeEndElement();
        xml.writeEndElement();
    }

    private static void writeName(XMLStreamWriter xml, Principal principal) throws XMLStreamException {
        xml.writeAttribute("name", principal.account());
        xml.writeAttribute("namespace", principal.namespace());
        if (!principal.domain().isEmpty()) {
            xml.writeAttribute("domain", principal.domain());
        }
    }

    private static void writeText(XMLStreamWriter xml, String element, String text) throws XMLStreamException {
        xml.writeStartElement("saml", element, NS_SAML);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }

    private Principal user() {
        return identity.principal().orElseThrow();
    }
}
