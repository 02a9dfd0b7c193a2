package dev.latchkey.state;

import dev.latchkey.source.Source;

/** Something that only one process at a time may work on. */
public record Lease(Kind kind, String name) {
    /** What is leased. */
    public enum Kind {
        /** A host with its port. */
        SITE,
        /** A feed's source, or a connector. */
        SOURCE,
        /** A place among the crawlers that share the sites. */
        CRAWLER,
        /** The work of bringing the state and the index into step. */
        RECONCILIATION
    }

    /** The lease that {@link CrawlState#take} needs. */
    public static Lease onSite(String site) {
        return new Lease(Kind.SITE, site);
    }

    /** The lease under which a feed or a connector writes. */
    public static Lease onSource(Source source) {
        return new Lease(Kind.SOURCE, source.toString());
    }
}
