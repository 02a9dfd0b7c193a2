package dev.latchkey.url.internal;

import dev.latchkey.url.Url;
import java.util.regex.Pattern;

/** The well-known parts of a URL that tell who follows a link, and never which page it leads to. */
public final class Tracking {
    private static final String SESSION_IDS =
            "jsessionid|phpsessid|aspsessionid\\w*|asp\\.net_sessionid|aspxautodetectcookiesupport|oscsid|zenid|cftoken";

    /** On a map, UTM is a system of coordinates. */
    private static final String CAMPAIGNS = "utm_(?!(?:zone|[xyen]|east\\w*|north\\w*)=)\\w+"
            + "|(?:mtm|pk|piwik|matomo)_(?:campaign|cid|content|keyword|kwd|medium|source)|hsa_\\w+|wt\\.mc_id|_openstat";

    private static final String CLICK_IDS =
            "(?:g|d|fb|tt|tw|y|ys)clid|msclkid|gclsrc|[gw]braid|gad_source|gad_campaignid"
                    + "|srsltid|_ga|_gl|igshid|li_fat_id|epik|s_kwcid|mc_[ce]id|mkt_tok|_hsenc|_hsmi|__hs(?:tc|sc|fp)|hsctatracking"
                    + "|oly_(?:anon|enc)_id|vero_(?:id|conv)|elqtrack(?:id)?";

    /** A link that was escaped twice has {@code amp;} before a name. */
    private static final Pattern PARAMETER =
            Pattern.compile("(?i)(?:amp;)?(?:" + String.join("|", SESSION_IDS, CAMPAIGNS, CLICK_IDS) + ")(?:=|$)");

    private static final Pattern CFTOKEN = Pattern.compile("(?i)cftoken=");

    /** ColdFusion's id has two parts. By itself, this one may well be a document's key. */
    private static final Pattern CFID = Pattern.compile("(?i)cfid=");

    /** As servlet containers write it, and ASP.NET without cookies. */
    private static final Pattern INLINE =
            Pattern.compile("(?i);(?:jsessionid|phpsessid)=[^/;?&]*+|/\\((?:X\\(1\\))?S\\([a-z0-5]{24}\\)\\)(?=/)");

    private Tracking() {}

    /** A URL without its tracking parameters and session id. */
    public static Url strip(Url url) {
        String text = url.toString();
        if (!url.isWeb() || (text.indexOf('=') < 0 && !text.contains("/("))) {
            return url;
        }
        String withoutInline = INLINE.matcher(text).replaceAll("");
        Url rest = withoutInline.equals(text) ? url : Url.of(withoutInline);
        QueryString query = QueryString.of(rest);
        boolean isColdFusion =
                query.pairs().stream().anyMatch(pair -> CFTOKEN.matcher(pair).lookingAt());
        QueryString stripped = query.without(pair -> PARAMETER.matcher(pair).lookingAt()
                || (isColdFusion && CFID.matcher(pair).lookingAt()));
        return stripped.equals(query) ? rest : stripped.without(String::isEmpty).toUrl();
    }
}
