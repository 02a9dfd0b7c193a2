package dev.latchkey.access;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Reduces the matching of principals to equal strings: an entry matches a principal exactly when one of the keys that
 * it {@linkplain #ofEntry asks for} is among those that the principal {@linkplain #ofHolder holds}. An index may store
 * these keys, so they are part of its format.
 */
public final class MatchKeys {
    private static final char SHORT_DOMAIN = 's';
    private static final char FULL_DOMAIN = 'f';
    private static final char FIRST_LABEL = 'l';

    private final Principal principal;
    private final String domain;
    private final String account;

    private MatchKeys(Principal principal) {
        this.principal = principal;
        this.domain = principal.domain();
        this.account = principal.account();
    }

    /** The keys of a principal that an ACL or a group lists. Equal spellings have the same first key. */
    public static List<String> ofEntry(Principal entry) {
        MatchKeys keys = new MatchKeys(entry);
        boolean fold = !entry.caseSensitive();
        String shortParts = keys.parts(keys.shortDomain(), fold);
        return keys.hasFullDomain()
                ? List.of(
                        keys.key(FULL_DOMAIN, fold, keys.parts(keys.domain, fold)),
                        keys.key(FIRST_LABEL, fold, shortParts))
                : List.of(keys.key(SHORT_DOMAIN, fold, shortParts));
    }

    /**
     * The keys of a principal that an ACL denies or a group lists. They also match a user of that name {@linkplain
     * Identity#inUnknownCase() in unknown case}.
     */
    public static List<String> ofDenyOrMember(Principal entry) {
        return entry.caseSensitive() && entry.scope() == Principal.Scope.USER
                ? Stream.concat(ofEntry(entry).stream(), ofEntry(anySpellingOf(entry)).stream())
                        .toList()
                : ofEntry(entry);
    }

    /** It has a namespace of its own, so that no user who is known by another spelling holds its keys. */
    static Principal anySpellingOf(Principal user) {
        return user.ignoringCase().inNamespace("latchkey:spellings:" + user.namespace());
    }

    /** The keys of a searcher's user or group. */
    public static List<String> ofHolder(Principal holder) {
        MatchKeys keys = new MatchKeys(holder);
        char other = keys.hasFullDomain() ? FULL_DOMAIN : FIRST_LABEL;
        String exact = keys.parts(keys.shortDomain(), false);
        String folded = keys.parts(keys.shortDomain(), true);
        return List.of(
                keys.key(SHORT_DOMAIN, false, exact),
                keys.key(other, false, other == FULL_DOMAIN ? keys.parts(keys.domain, false) : exact),
                keys.key(SHORT_DOMAIN, true, folded),
                keys.key(other, true, other == FULL_DOMAIN ? keys.parts(keys.domain, true) : folded));
    }

    private boolean hasFullDomain() {
        return domain.indexOf('.') > 0;
    }

    private String shortDomain() {
        return hasFullDomain() ? domain.substring(0, domain.indexOf('.')) : domain;
    }

    private String key(char form, boolean fold, String parts) {
        char scope = principal.scope() == Principal.Scope.USER ? 'u' : 'g';
        return "" + scope + (fold ? Character.toUpperCase(form) : form) + parts;
    }

    private String parts(String shownDomain, boolean fold) {
        return fold
                ? join(fold(principal.namespace()), fold(shownDomain), fold(account))
                : join(compose(principal.namespace()), compose(shownDomain), compose(account));
    }

    /** Each part carries its length, so that no text in one part can pass for another. */
    private static String join(String namespace, String domain, String account) {
        return namespace.length() + ":" + namespace + domain.length() + ":" + domain + account.length() + ":" + account;
    }

    /** An accent may be saved as a character of its own, as macOS does, and the name is still the same. */
    private static String compose(String text) {
        return isAscii(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** NFKC case folding. A dotless i is a letter of its own, though its capital is I. */
    static String fold(String text) {
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder folded = new StringBuilder();
        Normalizer.normalize(text, Normalizer.Form.NFKC).codePoints().forEach(codePoint -> {
            String lower = Character.toString(codePoint).toLowerCase(Locale.ROOT);
            folded.append(
                    lower.equals("ı") ? lower : lower.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT));
        });
        return Normalizer.normalize(folded, Normalizer.Form.NFKC);
    }

    private static boolean isAscii(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
