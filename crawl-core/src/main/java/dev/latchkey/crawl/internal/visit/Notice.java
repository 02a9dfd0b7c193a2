package dev.latchkey.crawl.internal.visit;

import dev.latchkey.extract.Extraction;
import dev.latchkey.url.Url;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a site may say in a page's place, known by its usual words. Real pages use them too, so they are a reason to ask the site
 * more, and never decide alone. The first that fits counts.
 */
enum Notice {
    MAINTENANCE(
            List.of(
                    "maintenance",
                    "unavailable",
                    "wartung",
                    "mantenimiento",
                    "manutenzione",
                    "manutenção",
                    "onderhoud",
                    "underhåll",
                    "メンテナンス",
                    "维护"),
            List.of(
                    "under maintenance",
                    "for maintenance",
                    "scheduled maintenance",
                    "back soon",
                    "back shortly",
                    "temporarily unavailable",
                    "wartungsarbeiten",
                    "en maintenance",
                    "en mantenimiento",
                    "in manutenzione",
                    "em manutenção",
                    "технические работы")),
    NOT_FOUND(
            List.of(
                    "error 404",
                    "404 error",
                    "not found",
                    "no such",
                    "n't exist",
                    "not exist",
                    "no longer",
                    "t find",
                    "be found",
                    "nicht gefunden",
                    "introuvable",
                    "no encontrad",
                    "non trovat",
                    "não encontrad",
                    "niet gevonden",
                    "hittades inte",
                    "nie znaleziono",
                    "не найдена",
                    "見つかりません",
                    "不存在",
                    "未找到"),
            List.of(
                    "page not found",
                    "not be found",
                    "page does not exist",
                    "page doesn't exist",
                    "you are looking for",
                    "you're looking for",
                    "you requested",
                    "seite nicht gefunden",
                    "page introuvable",
                    "página no encontrada")),
    LOGIN(
            List.of(
                    "login",
                    "log in",
                    "log on",
                    "sign in",
                    "sign-in",
                    "denied",
                    "forbidden",
                    "authoriz",
                    "authoris",
                    "anmeld",
                    "connexion",
                    "iniciar sesión",
                    "ログイン",
                    "登录"),
            List.of(
                    "password",
                    "passwort",
                    "mot de passe",
                    "contraseña",
                    "access denied",
                    "please sign in",
                    "please log in"));

    private static final int SHORT_TEXT = 200;
    private static final int MAX_TEXT = 4_000;

    /** These count in a title or a short text. */
    private final List<String> words;

    /** These count among a site's menus too. */
    private final List<String> phrases;

    Notice(List<String> words, List<String> phrases) {
        this.words = words;
        this.phrases = phrases;
    }

    /** A word that the URL has too does not count, since a page may quote that. */
    static Optional<Notice> in(Url url, Extraction page) {
        String quotable = fold(url.toString());
        String text = page.text().length() <= MAX_TEXT ? page.text() : "";
        String prominent = fold(text.length() <= SHORT_TEXT ? page.title() + ' ' + text : page.title());
        String all = prominent + ' ' + fold(text);
        return Stream.of(values())
                .filter(notice ->
                        notice.words.stream().anyMatch(word -> prominent.contains(word) && !quotable.contains(word))
                                || notice.phrases.stream().anyMatch(all::contains))
                .findFirst();
    }

    private static String fold(String text) {
        return text.toLowerCase(Locale.ROOT).replace('’', '\'');
    }
}
