package dev.latchkey.serve.internal.feeds;

import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Origins;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jetty.util.InetAddressSet;

/** Who may push feeds. */
public final class TrustedSenders {
    private static final String BYTE = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final String ADDRESS = "(" + BYTE + "(\\." + BYTE + "){3}|\\p{XDigit}*:[\\p{XDigit}:.]+)";
    private static final Pattern RANGE = Pattern.compile(ADDRESS + "(/\\d{1,3}|-" + ADDRESS + ")?");
    private static final List<String> OF_BROWSERS = List.of("Origin", "Sec-Fetch-Site");
    private static final List<String> OF_PROXIES = List.of("Forwarded", "Via", "X-Forwarded-For", "X-Real-IP");

    private final InetAddressSet addresses = new InetAddressSet();
    private final boolean areNamed;

    private TrustedSenders(List<String> ranges, boolean areNamed) {
        this.areNamed = areNamed;
        for (String range : ranges) {
            try {
                // A name would hand the decision to whoever answers for it in DNS.
                if (!RANGE.matcher(range.strip()).matches()) {
                    throw new IllegalArgumentException("it is not made of IP addresses");
                }
                addresses.add(range.strip());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        "A trusted sender is written as in 10.1.2.3, 10.1.0.0/16 or 10.1.2.3-10.1.2.9, unlike \""
                                + range + "\": " + e.getMessage(),
                        e);
            }
        }
    }

    public static TrustedSenders named(List<String> ranges) {
        return new TrustedSenders(ranges, true);
    }

    public static TrustedSenders loopback() {
        return new TrustedSenders(List.of("127.0.0.0/8", "::1"), false);
    }

    /** Why a request is not a trusted feed client's; empty if it is. */
    Optional<String> objectionTo(Call call, Origins origins) {
        if (!addresses.test(call.sender())) {
            return Optional.of("it is not among trustedSenders(...)");
        }
        if (hasAny(call, OF_BROWSERS)) {
            return Optional.of("it is a browser");
        }
        if (!areNamed && hasAny(call, OF_PROXIES)) {
            return Optional.of("it is a proxy that trustedSenders(...) does not name");
        }
        if (mayBeAPageOfAnotherSite(call, origins)) {
            return Optional.of("it may be a browser, and uses a name that reachedAt(...) does not list");
        }
        return Optional.empty();
    }

    /**
     * A browser marks each post, but over plain HTTP no GET to the page's own host, whose name may point here. Named senders
     * know the server by names of their own. They are told from a browser by its languages, which a page can only change.
     */
    private boolean mayBeAPageOfAnotherSite(Call call, Origins origins) {
        return !call.method().equals("POST")
                && !origins.isUnderOwnName(call)
                && (!areNamed || call.header("Accept-Language").isPresent());
    }

    private static boolean hasAny(Call call, List<String> headers) {
        return headers.stream().anyMatch(name -> call.header(name).isPresent());
    }
}
