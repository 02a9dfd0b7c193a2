package dev.latchkey.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.feed.XmlFeedParser;
import dev.latchkey.source.FeedHeader;
import dev.latchkey.source.PassReport;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Optional;

/** One of the company's feeds, and the records that they are made of. */
record Feed(FeedHeader header, String xml) {
    static final String SALES_FOLDER = """
            <acl url="site://example.com/crm/" inheritance-type="child-overrides">
              <principal scope="group" access="permit">sales</principal>
            </acl>""";

    static final String ACCOUNT = """
            <record url="site://example.com/crm/account" mimetype="text/plain">
              <acl inherit-from="site://example.com/crm/"/>
              <content>Renewal is due</content>
            </record>""";

    static final String PRICES = """
            <record url="site://example.com/crm/prices" mimetype="text/plain">
              <metadata><meta name="region" content="north"/><meta name="note" content="two&#10;lines, café"/></metadata>
              <content>Prices of spring</content>
            </record>""";

    static final String LEAD = """
            <record url="site://example.com/crm/lead" mimetype="text/plain"><content>A lead</content></record>""";

    /** The record {@link #CONTRACT} comes after it, and replaces it. */
    static final String CONTRACT_ACL = """
            <acl url="site://example.com/crm/contract"><principal scope="user" access="permit">bob</principal></acl>""";

    static final String CONTRACT = """
            <record url="site://example.com/crm/contract" mimetype="text/plain">
              <acl><principal scope="user" access="permit">ann</principal></acl>
              <content>A contract</content>
            </record>""";

    static final String CRAWL_ORDER = """
            <record url="site://example.com/catalog/ordered" mimetype="text/html" displayurl="https://shop.example.com/1">
              <acl><principal scope="user" access="permit">cat</principal></acl>
              <metadata><meta name="shelf" content="top"/></metadata>
            </record>""";

    static final String WITHHOLDING = """
            <record url="site://example.com/www/withheld" mimetype="text/html" action="delete"/>""";

    static final String LATE = """
            <record url="site://example.com/crm/late" mimetype="text/plain"><content>It has waited</content></record>""";

    static final String SALES_GROUP = """
            <membership>
              <principal scope="GROUP">sales</principal>
              <members><principal scope="USER">cat</principal></members>
            </membership>""";

    static Feed crm(FeedHeader.Type type, String... records) {
        return ofRecords(new FeedHeader("crm", type), records);
    }

    static Feed catalog(String... records) {
        return ofRecords(new FeedHeader("catalog", FeedHeader.Type.METADATA_AND_URL), records);
    }

    static Feed teams(String... memberships) {
        return new Feed(
                new FeedHeader("teams", FeedHeader.Type.FULL_GROUPS),
                "<xmlgroups>" + String.join("", memberships) + "</xmlgroups>");
    }

    InputStream open() {
        return new ByteArrayInputStream(xml.getBytes(UTF_8));
    }

    /** Applies it, and throws unless it was taken whole. */
    PassReport sendTo(Appliance appliance) {
        PassReport report = appliance.sources().feed(XmlFeedParser.create(), open(), Optional.of(header));
        if (report.rejected() > 0 || report.failure().isPresent()) {
            throw new IllegalStateException("The feed was not taken whole: " + report);
        }
        return report;
    }

    private static Feed ofRecords(FeedHeader header, String... records) {
        return new Feed(header, "<gsafeed><group>" + String.join("", records) + "</group></gsafeed>");
    }
}
