package dev.latchkey.limits;

import java.time.Duration;

/**
 * The bounds on what Latchkey reads, keeps and answers. Input past one is refused with a message that names it, except
 * that text is cut.
 *
 * @param textBytes the text indexed per document, counted in UTF-8. The rest is cut, though its links count
 * @param textDownloadBytes how much of HTML, XML or plain text is read for its text and links, after decompression. The rest
 *     is cut, though a page's meta tags are read to its end
 * @param otherDownloadBytes the largest download of any other type, after decompression. A page may be as large as the greater of
 *     the two
 * @param linksPerPage the most distinct links on one page
 * @param extractionTime how long the extraction of one document may take
 * @param extractionMemoryBytes the heap of each child JVM that extracts text
 * @param embeddedDepth how deep documents inside documents are read
 * @param urlLength the most characters in a URL
 * @param redirects the longest chain of redirects
 * @param aclPrincipals the most entries in one ACL
 * @param aclDepth the most ACLs in a chain of inheritance. A longer chain denies
 * @param authorizationChecks the most documents that one search asks rules outside the index about. Past it, the
 *     results are partial
 * @param queryLength the most characters in a query
 * @param resultWindow how far paging reaches: the most that offset and limit may add up to
 */
public record Limits(
        int textBytes,
        long textDownloadBytes,
        long otherDownloadBytes,
        int linksPerPage,
        Duration extractionTime,
        long extractionMemoryBytes,
        int embeddedDepth,
        int urlLength,
        int redirects,
        int aclPrincipals,
        int aclDepth,
        int authorizationChecks,
        int queryLength,
        int resultWindow) {

    private static final int MEGABYTE = 1024 * 1024;

    /** Checks that each limit is one that Latchkey can work with. */
    public Limits {
        requireBetween("textBytes", textBytes, 1, 10 * MEGABYTE);
        requireBetween("textDownloadBytes", textDownloadBytes, 1, 2047L * MEGABYTE);
        requireBetween("otherDownloadBytes", otherDownloadBytes, 1, 2047L * MEGABYTE);
        requireBetween("linksPerPage", linksPerPage, 1, Integer.MAX_VALUE);
        requireBetween("extractionTime, in milliseconds,", extractionTime.toMillis(), 1, Integer.MAX_VALUE);
        requireBetween("extractionMemoryBytes", extractionMemoryBytes, 32 * MEGABYTE, 1L << 40);
        requireBetween("embeddedDepth", embeddedDepth, 0, 100);
        requireBetween("urlLength", urlLength, 1, 32_000);
        requireBetween("redirects", redirects, 0, 100);
        requireBetween("aclPrincipals", aclPrincipals, 1, Integer.MAX_VALUE);
        requireBetween("aclDepth", aclDepth, 1, 10_000);
        requireBetween("authorizationChecks", authorizationChecks, 1, Integer.MAX_VALUE);
        requireBetween("queryLength", queryLength, 1, 65_536);
        requireBetween("resultWindow", resultWindow, 1, 1_000_000);
    }

    /** The default limits. */
    public static Limits defaults() {
        return builder().build();
    }

    /** A builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    private static void requireBetween(String name, long value, long least, long most) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(
                    "The limit " + name + " must be from " + least + " to " + most + ", not " + value);
        }
    }

    /** Changes some limits and leaves the rest at their defaults. */
    public static final class Builder {
        private int textBytes = 5 * MEGABYTE / 2;
        private long textDownloadBytes = 20 * MEGABYTE;
        private long otherDownloadBytes = 100 * MEGABYTE;
        private int linksPerPage = 250_000;
        private Duration extractionTime = Duration.ofMinutes(1);
        private long extractionMemoryBytes = 512 * MEGABYTE;
        private int embeddedDepth = 10;
        private int urlLength = 8_192;
        private int redirects = 10;
        private int aclPrincipals = 100_000;
        private int aclDepth = 256;
        private int authorizationChecks = 10_000;
        private int queryLength = 2_048;
        private int resultWindow = 1_000;

        private Builder() {}

        /** Sets {@link Limits#textBytes()}: 2.5 MB by default, 10 MB at most. */
        public Builder textBytes(int textBytes) {
            this.textBytes = textBytes;
            return this;
        }

        /** Sets {@link Limits#textDownloadBytes()}: 20 MB by default. */
        public Builder textDownloadBytes(long textDownloadBytes) {
            this.textDownloadBytes = textDownloadBytes;
            return this;
        }

        /** Sets {@link Limits#otherDownloadBytes()}: 100 MB by default. */
        public Builder otherDownloadBytes(long otherDownloadBytes) {
            this.otherDownloadBytes = otherDownloadBytes;
            return this;
        }

        /** Sets {@link Limits#linksPerPage()}: 250,000 by default. */
        public Builder linksPerPage(int linksPerPage) {
            this.linksPerPage = linksPerPage;
            return this;
        }

        /** Sets {@link Limits#extractionTime()}: 60 seconds by default. */
        public Builder extractionTime(Duration extractionTime) {
            this.extractionTime = extractionTime;
            return this;
        }

        /** Sets {@link Limits#extractionMemoryBytes()}: 512 MB by default. */
        public Builder extractionMemoryBytes(long extractionMemoryBytes) {
            this.extractionMemoryBytes = extractionMemoryBytes;
            return this;
        }

        /** Sets {@link Limits#embeddedDepth()}: 10 by default. */
        public Builder embeddedDepth(int embeddedDepth) {
            this.embeddedDepth = embeddedDepth;
            return this;
        }

        /** Sets {@link Limits#urlLength()}: 8,192 by default. */
        public Builder urlLength(int urlLength) {
            this.urlLength = urlLength;
            return this;
        }

        /** Sets {@link Limits#redirects()}: 10 by default. */
        public Builder redirects(int redirects) {
            this.redirects = redirects;
            return this;
        }

        /** Sets {@link Limits#aclPrincipals()}: 100,000 by default. */
        public Builder aclPrincipals(int aclPrincipals) {
            this.aclPrincipals = aclPrincipals;
            return this;
        }

        /** Sets {@link Limits#aclDepth()}: 256 by default. */
        public Builder aclDepth(int aclDepth) {
            this.aclDepth = aclDepth;
            return this;
        }

        /** Sets {@link Limits#authorizationChecks()}: 10,000 by default. */
        public Builder authorizationChecks(int authorizationChecks) {
            this.authorizationChecks = authorizationChecks;
            return this;
        }

        /** Sets {@link Limits#queryLength()}: 2,048 by default. */
        public Builder queryLength(int queryLength) {
            this.queryLength = queryLength;
            return this;
        }

        /** Sets {@link Limits#resultWindow()}: 1,000 by default. */
        public Builder resultWindow(int resultWindow) {
            this.resultWindow = resultWindow;
            return this;
        }

        /** The limits. */
        public Limits build() {
            return new Limits(
                    textBytes,
                    textDownloadBytes,
                    otherDownloadBytes,
                    linksPerPage,
                    extractionTime,
                    extractionMemoryBytes,
                    embeddedDepth,
                    urlLength,
                    redirects,
                    aclPrincipals,
                    aclDepth,
                    authorizationChecks,
                    queryLength,
                    resultWindow);
        }
    }
}
