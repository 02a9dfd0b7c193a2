package dev.latchkey.crawl.internal.write;

import dev.latchkey.index.Notes;
import dev.latchkey.index.Part;
import dev.latchkey.source.Source;
import dev.latchkey.state.Ledger;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Optional;

/** What the ledger holds for one URL at one moment. */
public record UrlEntries(Url url, List<Ledger.Entry> all) {
    /** Why nothing is indexed at an erased URL. */
    public static final String ERASED = "it is erased, and stays out until it is allowed again";

    /** The entry of a part, if its source still gives it. */
    public Optional<Ledger.Entry> live(Part part) {
        return all.stream()
                .filter(entry -> entry.key().part() == part && entry.isLive())
                .findFirst();
    }

    public boolean isErased() {
        return live(Part.ERASURE).isPresent();
    }

    /** The feed or connector that gives the URL's content. The crawl leaves such a URL alone. */
    public Optional<Source> contentSource() {
        return live(Part.DOCUMENT).map(Ledger.Entry::source).filter(source -> !source.equals(Source.HOST));
    }

    /** What a source has told the crawl about the URL. */
    public Notes crawlOrder() {
        return live(Part.CRAWL_ORDER).map(Ledger.Entry::notes).orElse(Notes.NONE);
    }
}
