package dev.latchkey.extract;

import java.io.CharArrayReader;
import java.util.BitSet;
import java.util.List;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Range;
import org.jsoup.parser.Parser;

/**
 * The positions in a page's source that the host's CSS selectors match. jsoup's tree only tells where they are. The scanner still
 * reads the page, so that its meta tags, links and {@code googleoff} comments count as they do without a rule.
 */
record Selection(BitSet mainText, BitSet boilerplate) {
    static Selection none() {
        return new Selection(new BitSet(), new BitSet());
    }

    static Selection of(HtmlSource source, boolean xhtml, Hints hints) {
        if (!hints.hasSelectors()) {
            return none();
        }
        Document tree = (xhtml ? Parser.xmlParser() : Parser.htmlParser())
                .setTrackPosition(true)
                .parseInput(new CharArrayReader(source.characters(), 0, source.length()), "");
        return new Selection(
                matched(tree, hints.mainText().stream().toList(), source.length()),
                matched(tree, hints.boilerplate(), source.length()));
    }

    private static BitSet matched(Document tree, List<String> selectors, int length) {
        BitSet positions = new BitSet();
        for (String selector : selectors) {
            tree.select(selector).forEach(element -> {
                Range start = element.sourceRange();
                Range end = element.endSourceRange();
                if (start.isTracked()) {
                    positions.set(start.startPos(), Math.max(start.endPos(), end.isTracked() ? end.endPos() : length));
                }
            });
        }
        return positions;
    }
}
