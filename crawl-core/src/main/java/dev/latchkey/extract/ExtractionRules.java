package dev.latchkey.extract;

import dev.latchkey.credential.Secret;
import dev.latchkey.extract.spi.Ocr;
import dev.latchkey.pattern.PatternList;
import dev.latchkey.url.Url;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;

/** What the host knows about reading the documents whose URLs match some GSA patterns. Immutable. */
public final class ExtractionRules {
    private static final ExtractionRules NONE = builder().build();

    private record Rule<T>(String pattern, PatternList urls, T value) {
        Rule(String pattern, T value) {
            this(pattern, PatternList.of(pattern), value);
        }

        @Override
        public String toString() {
            return pattern + ' ' + value;
        }
    }

    private record VersionedDecryptor(String version, Decryptor decryptor) {
        @Override
        public String toString() {
            return version;
        }
    }

    private final List<Rule<String>> mainText;
    private final List<Rule<String>> boilerplate;
    private final List<Rule<Charset>> charsets;
    private final List<Rule<Secret>> passwords;
    private final List<Rule<VersionedDecryptor>> decryptors;
    private final Optional<Ocr> ocr;

    private ExtractionRules(Builder builder) {
        this.mainText = List.copyOf(builder.mainText);
        this.boilerplate = List.copyOf(builder.boilerplate);
        this.charsets = List.copyOf(builder.charsets);
        this.passwords = List.copyOf(builder.passwords);
        this.decryptors = List.copyOf(builder.decryptors);
        this.ocr = builder.ocr;
    }

    /** No rules: each document is read by what it says of itself. */
    public static ExtractionRules none() {
        return NONE;
    }

    /** A builder that starts with no rules. */
    public static Builder builder() {
        return new Builder();
    }

    /** A text that changes when the rules do, and is empty if there are none. A crawl then reads everything again. */
    public String fingerprint() {
        // Even a slow hash of a password would let it be guessed. A file that none has opened is tried at each of its
        // turns anyway.
        List<String> passwordPatterns = passwords.stream().map(Rule::pattern).toList();
        List<List<?>> all = List.of(
                mainText,
                boilerplate,
                charsets,
                passwordPatterns,
                decryptors,
                ocr.map(Ocr::settings).orElse(List.of()));
        return all.stream().allMatch(List::isEmpty) ? "" : all.toString();
    }

    /** Whether a rule names the main text at a URL. A crawl then leaves in it the blocks that repeat across the site. */
    public boolean namesMainText(Url url) {
        return matching(mainText, url).findAny().isPresent();
    }

    /** The endings of the files that OCR reads, such as {@code png}; none if it is off. */
    public Set<String> scannedEndings() {
        return ocr.map(Ocr::endings).orElse(Set.of());
    }

    Optional<Ocr> ocr() {
        return ocr;
    }

    Hints hintsFor(Url url) {
        return new Hints(
                matching(mainText, url).findFirst(),
                matching(boilerplate, url).toList(),
                matching(charsets, url).findFirst());
    }

    List<Secret> passwordsFor(Url url) {
        return matching(passwords, url).toList();
    }

    Optional<Decryptor> decryptorFor(Url url) {
        return matching(decryptors, url).findFirst().map(VersionedDecryptor::decryptor);
    }

    private static <T> Stream<T> matching(List<Rule<T>> rules, Url url) {
        return rules.stream()
                .filter(rule -> rule.urls().surelyMatches(url.toString()))
                .map(Rule::value);
    }

    /** Collects rules. */
    public static final class Builder {
        private final List<Rule<String>> mainText = new ArrayList<>();
        private final List<Rule<String>> boilerplate = new ArrayList<>();
        private final List<Rule<Charset>> charsets = new ArrayList<>();
        private final List<Rule<Secret>> passwords = new ArrayList<>();
        private final List<Rule<VersionedDecryptor>> decryptors = new ArrayList<>();
        private Optional<Ocr> ocr = Optional.empty();

        private Builder() {}

        /** Names with a CSS selector the elements that hold some pages' own text. The first rule that matches a URL counts. */
        public Builder mainText(String pattern, String selector) {
            mainText.add(new Rule<>(pattern, checked(selector)));
            return this;
        }

        /** Names with a CSS selector the elements whose text is left out of some pages. Every rule that matches a URL counts. */
        public Builder boilerplate(String pattern, String selector) {
            boilerplate.add(new Rule<>(pattern, checked(selector)));
            return this;
        }

        /** States the charset of some pages and texts that declare none. The first rule that matches a URL counts. */
        public Builder charset(String pattern, Charset charset) {
            charsets.add(new Rule<>(pattern, charset));
            return this;
        }

        /**
         * Gives a password for some PDF and Office files. Those of all rules that match a URL are tried in turn. Whoever may read a
         * file then finds its text, whether or not they know the password.
         */
        public Builder password(String pattern, Secret password) {
            passwords.add(new Rule<>(pattern, Objects.requireNonNull(password, "password")));
            return this;
        }

        /** The same for a password that never changes. */
        public Builder password(String pattern, String password) {
            return password(pattern, Secret.of(password));
        }

        /**
         * Has some encrypted files opened by the host. The first rule that matches a URL counts.
         *
         * @param version any text. Unchanged files are decrypted again, and their licences read again, only when it changes
         */
        public Builder decryptor(String pattern, String version, Decryptor decryptor) {
            decryptors.add(new Rule<>(
                    pattern, new VersionedDecryptor(version, Objects.requireNonNull(decryptor, "decryptor"))));
            return this;
        }

        /**
         * Has images, and those pages of a PDF that have no text, read by an OCR engine: {@code Tesseract} of the module {@code
         * ocr-tesseract}. The default do-not-crawl list then lets those images in.
         */
        public Builder ocr(Ocr engine) {
            this.ocr = Optional.of(engine);
            return this;
        }

        /** The rules. */
        public ExtractionRules build() {
            return new ExtractionRules(this);
        }

        private static String checked(String selector) {
            try {
                QueryParser.parse(selector);
                return selector;
            } catch (Selector.SelectorParseException e) {
                throw new IllegalArgumentException('"' + selector + "\" is not a CSS selector: " + e.getMessage(), e);
            }
        }
    }
}
