package dev.latchkey.serve.internal.gsa;

import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/**
 * The GSA's own stylesheets, from which most others were made, write a few values into scripts and markup unescaped. A link or a
 * document could then run a script that reads a page of secure results. So a stylesheet is not shown such a value.
 */
final class StockHoles {
    /** These go into the strings of scripts, and the last two also before the address of each script and link. */
    private static final Set<String> PARAMETERS = Set.of("site", "start", "ulang", "emmain", "emsingleres");

    private static final Pattern LEAVES_STRING_OR_SERVER = Pattern.compile("[\"'<>\\\\\\p{Cntrl}]|//");

    private StockHoles() {}

    static void close(Node gsp) {
        remove(
                gsp,
                "PARAM",
                parameter -> PARAMETERS.contains(parameter.getAttribute("name"))
                        && LEAVES_STRING_OR_SERVER
                                .matcher(parameter.getAttribute("value"))
                                .find());
        // A value of dynamic navigation is written as HTML, and also goes into its link as text, so no escaping suits
        // both.
        remove(gsp, "PV", value -> value.getAttribute("V").contains("<"));
    }

    private static void remove(Node gsp, String name, Predicate<Element> isUnsafe) {
        NodeList live = gsp.element().getElementsByTagName(name);
        IntStream.range(0, live.getLength())
                .mapToObj(index -> (Element) live.item(index))
                .filter(isUnsafe)
                .toList()
                .forEach(element -> element.getParentNode().removeChild(element));
    }
}
