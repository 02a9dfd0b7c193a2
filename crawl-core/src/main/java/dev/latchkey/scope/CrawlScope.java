package dev.latchkey.scope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import dev.latchkey.credential.CredentialRule;
import dev.latchkey.pattern.PatternLine;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.pattern.UndecidedMatchException;
import dev.latchkey.pattern.UrlPattern;
import dev.latchkey.pattern.internal.Entries;
import dev.latchkey.scope.ScopeDecision.Cause;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Where a crawl starts and which URLs it takes. Immutable and safe for many threads.
 *
 * <p>A URL is crawled when the follow list matches it, neither the do-not-crawl list nor the default one does, and no
 * {@link CrawlRule} leaves it out.
 */
public final class CrawlScope {
    private static final PatternList DEFAULT_DO_NOT_CRAWL = readDefaultList();
    private static final String NO_CRAWL_LINE = "regexpIgnoreCase:/no_crawl/";
    private static final String TYPE_LINE = "regexpIgnoreCase:\\\\.%s(\\\\?|$)";

    private final List<Url> startUrls;
    private final boolean empty;
    private final Function<Url, Finding> follow;
    private final Patterns doNotCrawl;
    private final Patterns defaults;
    private final Patterns defaultsForDocuments;
    private final List<CrawlRule> rules;

    private CrawlScope(Builder builder) {
        Patterns followList = builder.follow;
        this.startUrls = List.copyOf(builder.startUrls);
        this.follow = followList.isEmpty() ? new StartFolders(startUrls)::test : url -> followList.test(url.toString());
        this.empty = startUrls.isEmpty() && followList.isEmpty();
        this.doNotCrawl = builder.doNotCrawl;
        this.defaults = Patterns.named("the default do-not-crawl list").with(builder.defaults);
        this.defaultsForDocuments = withoutGuesses(defaults);
        this.rules = List.copyOf(builder.rules);
    }

    private CrawlScope(CrawlScope other, Patterns defaults) {
        this.startUrls = other.startUrls;
        this.follow = other.follow;
        this.empty = other.empty;
        this.doNotCrawl = other.doNotCrawl;
        this.defaults = defaults;
        this.defaultsForDocuments = withoutGuesses(defaults);
        this.rules = other.rules;
    }

    public static Builder builder() {
        return new Builder(StartUrlReader::resolvesInDns);
    }

    /** What is left out unless a scope says otherwise: files without text, and the traps that crawlers fall into. */
    public static PatternList defaultDoNotCrawl() {
        return DEFAULT_DO_NOT_CRAWL;
    }

    /** What a start URL covers if there is no follow pattern: its folder, or the whole site if it is named like a sitemap. */
    public static String folderCoveredBy(Url start) {
        return StartFolders.folderOf(start);
    }

    /** This scope, without the default list's lines for some types of file. An ending has no dot, as in {@code png}. */
    public CrawlScope lettingIn(Set<String> endings) {
        String[] typeLines = defaults.lines().lines().stream()
                .map(PatternLine::text)
                .filter(line -> endings.stream().anyMatch(ending -> line.equals(TYPE_LINE.replace("%s", ending))))
                .toArray(String[]::new);
        return typeLines.length == 0
                ? this
                : new CrawlScope(
                        this, new Patterns(defaults.name(), defaults.lines().without(typeLines), defaults.objects()));
    }

    /** The start URLs, in the order given and without repeats. The scope may exclude some of them. */
    public List<Url> startUrls() {
        return startUrls;
    }

    /** Whether it has neither a start URL nor a follow pattern, and so takes nothing. */
    public boolean isEmpty() {
        return empty;
    }

    /** Like {@link #test(Url)}, for a URL in any spelling. Text that is not a URL is not crawled. */
    public ScopeDecision test(String url) {
        return Url.parse(url)
                .map(this::test)
                .orElseGet(() -> new ScopeDecision(
                        Cause.INVALID_URL, "is not a URL of the form scheme://host/path", Optional.empty()));
    }

    /** Whether the URL is crawled and indexed, and which line decided. */
    public ScopeDecision test(Url url) {
        return test(url, defaults);
    }

    /**
     * The same for a URL that is known to be a document's, because a source has named it or an adaptor serves it. Of the lines that
     * the default list comes with, only that for {@code no_crawl} applies: the others guess from a URL that it is not worth having.
     */
    public ScopeDecision testDocument(Url url) {
        return test(url, defaultsForDocuments);
    }

    private ScopeDecision test(Url url, Patterns defaultList) {
        try {
            return decide(url, defaultList);
        } catch (UndecidedMatchException e) {
            return new ScopeDecision(Cause.UNDECIDED, "could not be tested. " + e.getMessage(), e.line());
        }
    }

    /** The account of the first crawl rule that matches a URL, if it has one for it. */
    public Optional<CredentialRule> accountFor(Url url) {
        try {
            return rules.stream()
                    .filter(rule -> rule.matches(url.toString()))
                    .findFirst()
                    .flatMap(CrawlRule::account)
                    .filter(account -> account.credentialFor(url).isPresent());
        } catch (UndecidedMatchException e) {
            return Optional.empty();
        }
    }

    private ScopeDecision decide(Url url, Patterns defaultList) {
        String text = url.toString();
        Finding excluded = doNotCrawl.test(text);
        if (excluded.matches()) {
            return excluded.decide(Cause.DO_NOT_CRAWL);
        }
        Optional<ScopeDecision> byRule = applyRules(text);
        if (byRule.isPresent() && byRule.get().cause() == Cause.EXCLUDE_RULE) {
            return byRule.get();
        }
        ScopeDecision byLists = applyLists(url, excluded, defaultList);
        return byLists.crawled() ? byRule.orElse(byLists) : byLists;
    }

    private ScopeDecision applyLists(Url url, Finding excluded, Patterns defaultList) {
        Finding followed = follow.apply(url);
        if (!followed.matches()) {
            return followed.decide(Cause.NOT_FOLLOWED);
        }
        Finding byDefault = defaultList.test(url.toString());
        if (byDefault.matches()) {
            return doNotCrawl
                    .exceptionFor(url.toString())
                    .map(exception -> exception.decide(Cause.FOLLOWED))
                    .orElseGet(() -> byDefault.decide(Cause.DEFAULT_DO_NOT_CRAWL));
        }
        boolean letBackIn = excluded.line().isPresent();
        return (letBackIn ? excluded : followed).decide(Cause.FOLLOWED);
    }

    /** Empty if the rules leave the URL to the lists. */
    private Optional<ScopeDecision> applyRules(String url) {
        for (int index = 0; index < rules.size(); index++) {
            if (rules.get(index).matches(url)) {
                return apply(rules.get(index), index + 1, url);
            }
        }
        return Optional.empty();
    }

    private static Optional<ScopeDecision> apply(CrawlRule rule, int number, String url) {
        Optional<PatternLine> line = Optional.of(new PatternLine(number, rule.toString()));
        String reason = "matches crawl rule " + number + ", \"" + rule + '"';
        if (rule.excludes()) {
            return Optional.of(new ScopeDecision(Cause.EXCLUDE_RULE, reason, line));
        }
        if (url.contains("?") && !rule.crawlsComplexUrls()) {
            return Optional.of(
                    new ScopeDecision(Cause.COMPLEX_URL, reason + ", which does not crawl URLs with a query", line));
        }
        return rule.followsLinksOnly()
                ? Optional.of(new ScopeDecision(Cause.LINKS_ONLY, reason + ", which only follows links", line))
                : Optional.empty();
    }

    private void checkIsFollowed(Url start) {
        String subject = "Start URL " + Entries.quote(start.toString()) + " ";
        try {
            Finding followed = follow.apply(start);
            if (!followed.matches()) {
                String advice =
                        followed.line().isPresent() ? "remove one of them" : "add " + Entries.quote(start.folder());
                throw new IllegalArgumentException(subject + followed.reason() + ": " + advice);
            }
        } catch (UndecidedMatchException e) {
            throw new IllegalArgumentException(subject + "could not be tested. " + e.getMessage(), e);
        }
    }

    private static Patterns withoutGuesses(Patterns defaults) {
        Set<String> builtIn =
                DEFAULT_DO_NOT_CRAWL.lines().stream().map(PatternLine::text).collect(toSet());
        String[] guesses = defaults.lines().lines().stream()
                .map(PatternLine::text)
                .filter(line -> builtIn.contains(line) && !line.equals(NO_CRAWL_LINE))
                .toArray(String[]::new);
        return guesses.length == 0
                ? defaults
                : new Patterns(defaults.name(), defaults.lines().without(guesses), defaults.objects());
    }

    private static PatternList readDefaultList() {
        try (InputStream list =
                Objects.requireNonNull(CrawlScope.class.getResourceAsStream("default-do-not-crawl.txt"))) {
            return PatternList.parse(new String(list.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Collects a scope. Calls add up, and each throws {@link IllegalArgumentException} at once for bad input. */
    public static final class Builder {
        private final StartUrlReader reader;
        private final Set<Url> startUrls = new LinkedHashSet<>();
        private final List<CrawlRule> rules = new ArrayList<>();
        private Patterns follow = Patterns.named("the follow list");
        private Patterns doNotCrawl = Patterns.named("the do-not-crawl list");
        private PatternList defaults = DEFAULT_DO_NOT_CRAWL;

        Builder(Predicate<String> resolves) {
            this.reader = new StartUrlReader(resolves);
        }

        /** Adds URLs of the form {@code scheme://host[:port]/[path]}. A web host without a dot is looked up now. */
        public Builder startAt(String... urls) {
            startUrls.addAll(reader.read(urls));
            return this;
        }

        /** Adds a local folder or file. */
        public Builder startAt(Path local) {
            return startAt(local.toAbsolutePath().normalize().toUri().toString());
        }

        /**
         * Adds the start URLs in a file, one a line, between blank lines and comments.
         *
         * @throws IOException if the file cannot be read, or is neither UTF-8 nor UTF-16 with a byte-order mark
         */
        public Builder startAtUrlsIn(Path file) throws IOException {
            startUrls.addAll(reader.read(file));
            return this;
        }

        /** Adds lines to the follow list. Without any, each start URL's scheme, host, port and folder are followed. */
        public Builder follow(String... lines) {
            follow = follow.with(lines);
            return this;
        }

        /** Adds a pattern to the follow list, or all the lines of a {@link PatternList}. */
        public Builder follow(UrlPattern pattern) {
            follow = follow.with(Objects.requireNonNull(pattern, "pattern"));
            return this;
        }

        /** Adds lines to the do-not-crawl list. An exception among them also applies to the default list. */
        public Builder doNotCrawl(String... lines) {
            doNotCrawl = doNotCrawl.with(lines);
            return this;
        }

        /** Adds a pattern to the do-not-crawl list, or all the lines of a {@link PatternList}. */
        public Builder doNotCrawl(UrlPattern pattern) {
            doNotCrawl = doNotCrawl.with(Objects.requireNonNull(pattern, "pattern"));
            return this;
        }

        /** Replaces {@linkplain CrawlScope#defaultDoNotCrawl() the default list}. An empty list switches it off. */
        public Builder defaultDoNotCrawl(PatternList list) {
            defaults = Objects.requireNonNull(list, "list");
            return this;
        }

        /** Adds crawl rules, after those already given. */
        public Builder rules(CrawlRule... more) {
            rules.addAll(List.of(more));
            return this;
        }

        /**
         * Makes the scope. It need not have a start URL.
         *
         * @throws IllegalArgumentException if there is a follow list and it does not match a start URL
         */
        public CrawlScope build() {
            CrawlScope scope = new CrawlScope(this);
            if (!follow.isEmpty()) {
                startUrls.forEach(scope::checkIsFollowed);
            }
            return scope;
        }
    }
}
