package dev.latchkey.crawl.internal.visit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.RawContent;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a site may say in a page's place, known by its usual words. Real pages use them too, so they are a reason to ask the site
 * more, and never take a page out of the index by themselves.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its lists come from List.of.
enum Notice {
    MAINTENANCE("""
            maintenance, unavailable, wartung, mantenimiento, manutenzione, manutenção, onderhoud,
            underhåll, メンテナンス, 维护
            """, """
            under maintenance, for maintenance, scheduled maintenance, back soon, back shortly,
            temporarily unavailable, wartungsarbeiten, en maintenance, en mantenimiento, in manutenzione,
            em manutenção, технические работы
            """),
    NOT_FOUND("""
            error 404, 404 error, not found, no such, n't exist, not exist, no longer available,
            no longer exist, n't find, not find, be found, nicht gefunden, introuvable, no encontrad,
            non trovat, não encontrad, niet gevonden, hittades inte, nie znaleziono, не найдена, 見つかりません,
            不存在, 未找到
            """, """
            page not found, not be found, page does not exist, page doesn't exist, you are looking for,
            you're looking for, you requested, seite nicht gefunden, page introuvable,
            página no encontrada
            """),
    LOGIN("""
            login, log in, log on, sign in, sign-in, denied, forbidden, authoriz, authoris, anmeld,
            se connecter, connectez, inloggen, logga in, iniciar sesión, ログイン, 登录
            """, """
            password, passwort, mot de passe, contraseña, access denied, please sign in, please log in
            """);

    private static final int SHORT_TEXT = 200;
    private static final int MAX_TEXT = 4_000;
    private static final int MAX_MARKUP = 256 * 1024;
    private static final Pattern LOGIN_FORM =
            Pattern.compile("(?i)\\btype\\s*+=\\s*+[\"']?password\\b|\\bname\\s*+=\\s*+[\"']?SAMLRequest\\b");

    /** These count in a title or a short text. */
    private final List<String> words;

    /** These count among a site's menus too. */
    private final List<String> phrases;

    Notice(String words, String phrases) {
        this.words = List.of(words.strip().split(",\\s+", -1));
        this.phrases = List.of(phrases.strip().split(",\\s+", -1));
    }

    /**
     * What a page reads like.
     *
     * @param known text whose words say nothing new: the URL, which a page may quote, and the indexed version with the site's menus
     */
    static Set<Notice> in(Extraction page, String known) {
        String text = page.text().length() <= MAX_TEXT ? page.text() : "";
        String prominent = fold(isShort(text) ? page.title() + ' ' + text : page.title());
        String all = prominent + ' ' + fold(text);
        Set<Notice> notices = EnumSet.noneOf(Notice.class);
        for (Notice notice : values()) {
            if (Stream.concat(
                            notice.words.stream().filter(prominent::contains),
                            notice.phrases.stream().filter(all::contains))
                    .anyMatch(words -> !fold(known).contains(words))) {
                notices.add(notice);
            }
        }
        return notices;
    }

    /** Whether a text is too short to hold a site's menus. */
    static boolean isShort(String text) {
        return text.length() <= SHORT_TEXT;
    }

    /** Whether a page's markup has a password field or sends the browser to a SAML login, in whatever language. */
    static boolean hasLoginForm(RawContent body) throws IOException {
        try (InputStream markup = body.open()) {
            return LOGIN_FORM
                    .matcher(new String(markup.readNBytes(MAX_MARKUP), ISO_8859_1))
                    .find();
        }
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replace('’', '\'');
    }
}
