package dev.latchkey.serve.internal.pages;

import dev.latchkey.Appliance;
import dev.latchkey.crawl.CatalogEntry;
import dev.latchkey.query.Query;
import dev.latchkey.serve.internal.tuning.Pins;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import dev.latchkey.serve.internal.web.Reply;
import dev.latchkey.spi.Keywords;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Lists the administrators' pins, and makes and removes them. A document is named by its URL, or chosen from a search. */
record PinsPage(Appliance appliance, Pins pins, Pages pages) {
    static final String PATH = "/admin/pins";
    private static final int FORM_BYTES = 32 << 10;
    private static final int CANDIDATES = 10;

    record View(String words, String document, String failure, List<CatalogEntry> candidates, List<Pins.Pin> pins) {}

    /** Empty for a query that no pin can apply to. */
    static Optional<String> linkFor(String query) {
        return Optional.of(plainWordsOf(query))
                .filter(words -> !words.isEmpty())
                .map(words -> Parameters.none().with("words", words).at(PATH));
    }

    Reply show(Call call) {
        return page(call, call.query(), "", List.of());
    }

    Reply add(Call call) throws IOException {
        Parameters form = call.form(FORM_BYTES);
        String words = plainWordsOf(form.text("words"));
        String document = form.text("document").strip();
        if (Keywords.askedFor(words).isEmpty()) {
            return page(
                            call,
                            form,
                            "Type the words that bring the document up, without quotation marks or operators.",
                            List.of())
                    .withStatus(400);
        }
        Optional<Url> url = Url.parse(document);
        List<CatalogEntry> found =
                url.isPresent() ? appliance.catalog().list(Query.url(document), "") : titled(document);
        if (found.isEmpty()) {
            return page(call, form, "The index has no such document.", found).withStatus(400);
        }
        if (url.isEmpty()) {
            return page(call, form, "", found);
        }
        pins.add(new Pins.Pin(words, url.get().toString()));
        return Reply.seeOther(PATH);
    }

    Reply remove(Call call) throws IOException {
        Parameters form = call.form(FORM_BYTES);
        pins.remove(new Pins.Pin(form.text("words"), form.text("url")));
        return Reply.seeOther(PATH);
    }

    /** A pin goes by these alone. */
    private static String plainWordsOf(String query) {
        return Query.parseLoosely(query) instanceof Query.Loose loose ? String.join(" ", loose.words()) : "";
    }

    private List<CatalogEntry> titled(String words) {
        return words.isEmpty()
                ? List.of()
                : appliance.catalog().list(Query.parse("allintitle: " + words), "").stream()
                        .limit(CANDIDATES)
                        .toList();
    }

    private Reply page(Call call, Parameters form, String failure, List<CatalogEntry> candidates) {
        return pages.show(
                call,
                "pins",
                "Pinned results",
                new View(form.text("words"), form.text("document"), failure, candidates, pins.all()));
    }
}
