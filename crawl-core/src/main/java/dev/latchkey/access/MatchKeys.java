package dev.latchkey.access;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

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
        return keys.hasFullDomain()
                ? List.of(keys.key(FULL_DOMAIN, fold), keys.key(FIRST_LABEL, fold))
                : List.of(keys.key(SHORT_DOMAIN, fold));
    }

    /** The keys of a searcher's user or group. */
    public static List<String> ofHolder(Principal holder) {
        MatchKeys keys = new MatchKeys(holder);
        List<String> held = new ArrayList<>();
        for (boolean fold : new boolean[] {false, true}) {
            held.add(keys.key(SHORT_DOMAIN, fold));
            held.add(keys.key(keys.hasFullDomain() ? FULL_DOMAIN : FIRST_LABEL, fold));
        }
        return held;
    }

    private boolean hasFullDomain() {
        return domain.indexOf('.') > 0;
    }

    private String key(char form, boolean fold) {
        String shownDomain = form != FULL_DOMAIN && hasFullDomain() ? domain.substring(0, domain.indexOf('.')) : domain;
        StringBuilder key = new StringBuilder()
                .append(principal.scope() == Principal.Scope.USER ? 'u' : 'g')
                .append(fold ? Character.toUpperCase(form) : form);
        // Each part carries its length, so that no text in one part can pass for another.
        for (String part : List.of(principal.namespace(), shownDomain, account)) {
            String text = fold ? fold(part) : part;
            key.append(text.length()).append(':').append(text);
        }
        return key.toString();
    }

    /** NFKC case folding. A dotless i is a letter of its own, though its capital is I. */
    private static String fold(String text) {
        if (text.chars().allMatch(character -> character < 0x80)) {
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
}
