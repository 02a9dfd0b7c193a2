package dev.latchkey.serve.internal.gsa;

import dev.latchkey.serve.internal.web.Endpoint;
import dev.latchkey.serve.internal.web.Resources;
import dev.latchkey.serve.internal.web.Routes;
import java.util.List;

/** Our stand-ins for the scripts, images and help that the GSA's stylesheets expect of their server. */
final class FrontEndFiles {
    private static final String SCRIPT = "text/javascript; charset=UTF-8";

    /** Browsers go by the type, whatever an address ends in. */
    private static final String IMAGE = "image/svg+xml";

    private FrontEndFiles() {}

    static void addTo(Routes routes) {
        add(routes, "frontend/suggest.js", SCRIPT, "/ss.js", "/suggest_js.js");
        add(routes, "frontend/navigation.js", SCRIPT, "/dyn_nav_compiled.js");
        add(routes, "frontend/clicks.js", SCRIPT, "/clicklog_compiled.js", "/clicklog.js");
        add(routes, "frontend/clusters.js", SCRIPT, "/cluster.js");
        add(routes, "frontend/libraries.js", SCRIPT, "/common.js", "/uri.js", "/xmlhttp.js");
        add(routes, "frontend/help.html", "text/html; charset=UTF-8", "/user_help.html");
        add(routes, "assets/icon.svg", IMAGE, "/favicon.ico", "/images/Google_Left.gif");
        add(routes, "assets/icon.svg", IMAGE, "/images/Title_Left.gif", "/images/Title_Left.png");
        add(routes, "frontend/more.svg", IMAGE, "/more.gif");
        add(routes, "frontend/less.svg", IMAGE, "/less.gif");
        add(routes, "frontend/remove.svg", IMAGE, "/remove.gif");
        add(routes, "frontend/blank.svg", IMAGE, "/images/ic_search.png");
        // The pictures above the page numbers, as three generations of stylesheets name them.
        for (String part : List.of("first", "previous", "current", "page", "next", "last")) {
            for (String path : List.of("/nav_%s.gif", "/nav_%s.png", "/images/gsa_%s.png")) {
                add(routes, "frontend/blank.svg", IMAGE, path.formatted(part));
            }
        }
    }

    /** To a sandboxed page its own server is another origin. These files are the same everywhere, so any site may have them. */
    private static void add(Routes routes, String resource, String contentType, String... paths) {
        Endpoint file = Resources.serve(resource, contentType);
        for (String path : paths) {
            routes.get(path, call -> file.answer(call).with("Cross-Origin-Resource-Policy", "cross-origin"));
        }
    }
}
