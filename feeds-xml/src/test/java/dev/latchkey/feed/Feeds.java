package dev.latchkey.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.Appliance;
import dev.latchkey.source.Change;
import dev.latchkey.source.Item;
import dev.latchkey.source.PassReport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Small feeds for tests. The header is line 1, and each entry has a line of its own. */
final class Feeds {
    static final String DOCS = "http://docs.example.com/";

    private Feeds() {}

    static String feed(String source, String type, String... entries) {
        return "<gsafeed><header><datasource>%s</datasource><feedtype>%s</feedtype></header><group>\n%s\n</group></gsafeed>"
                .formatted(source, type, String.join("\n", entries));
    }

    static String full(String... entries) {
        return feed("docs", "full", entries);
    }

    static String incremental(String... entries) {
        return feed("docs", "incremental", entries);
    }

    static String record(String name, String text) {
        return record(name, "", "<content>" + text + "</content>");
    }

    static String record(String name, String attributes, String parts) {
        return "<record url='%s%s' mimetype='text/plain' %s>%s</record>".formatted(DOCS, name, attributes, parts);
    }

    static String permit(String scope, String name) {
        return "<principal scope='%s' access='permit'>%s</principal>".formatted(scope, name);
    }

    static InputStream bytes(String feed) {
        return new ByteArrayInputStream(feed.getBytes(UTF_8));
    }

    static PassReport apply(Appliance appliance, String feed) {
        return appliance.sources().feed(XmlFeedParser.create(), bytes(feed));
    }

    /** Each body is read, as UTF-8, into its item's text. */
    static List<Change> parse(InputStream feed) throws IOException {
        List<Change> changes = new ArrayList<>();
        XmlFeedParser.create().open(feed, Optional.empty()).readInto(change -> changes.add(withText(change)));
        return changes;
    }

    private static Change withText(Change change) throws IOException {
        if (!(change instanceof Item item) || item.body().isEmpty()) {
            return change;
        }
        try (InputStream body = item.body().get().opener().open()) {
            return new Item(
                    item.url(),
                    item.access(),
                    item.keepsAcl(),
                    item.title(),
                    Optional.of(new String(body.readAllBytes(), UTF_8)),
                    Optional.empty(),
                    item.metadata(),
                    item.date(),
                    item.displayUrl(),
                    item.version());
        }
    }
}
