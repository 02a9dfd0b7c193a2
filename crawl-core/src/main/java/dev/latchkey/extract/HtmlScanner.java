package dev.latchkey.extract;

/**
 * Splits a page into tags, text and comments by the HTML standard's tokenizer rules.
 *
 * <p>It builds no tree. A tree took a third of a crawl's time, and its size and the cost of repairing it depend on the
 * page's shape, while this scan is linear on any page. Tests compare its words and links with jsoup's tree.
 */
final class HtmlScanner {
    /** Is told of the page's parts in order. */
    interface Visitor {
        /** The tag is valid only during the call. */
        void startTag(HtmlTag tag) throws ExtractionException;

        /** The tag is valid only during the call. */
        void endTag(HtmlTag tag);

        /** Text with its character references resolved. The text of scripts and style sheets is left out. */
        void text(char[] characters, int from, int to);

        void comment(String text);

        /** The text of a script that holds JSON-LD. */
        void linkedData(String json);
    }

    private static final int TAGS_PER_CHECKPOINT = 4096;

    private final HtmlSource source;
    private final boolean xhtml;
    private final Visitor visitor;
    private final HtmlTag tag;
    private int openDrawings;
    private int partStart;

    HtmlScanner(HtmlSource source, boolean xhtml, Visitor visitor) {
        this.source = source;
        this.xhtml = xhtml;
        this.visitor = visitor;
        this.tag = new HtmlTag(source);
    }

    void scan(Checkpoint checkpoint) throws ExtractionException, InterruptedException {
        int position = 0;
        for (int tags = 1; position < source.length(); tags++) {
            int bracket = source.find('<', position);
            partStart = position;
            text(position, bracket);
            partStart = bracket;
            position = bracket < source.length() ? markup(bracket) : bracket;
            if (tags % TAGS_PER_CHECKPOINT == 0) {
                checkpoint.pass();
            }
        }
    }

    /** Where in the source the text or tag starts that the visitor is being told of. */
    int position() {
        return partStart;
    }

    /** Whether the scan is inside SVG or MathML. */
    boolean isInDrawing() {
        return openDrawings > 0;
    }

    /** Reads what starts at an angle bracket, and returns the position after it. So do the methods that it calls. */
    private int markup(int bracket) throws ExtractionException {
        if (source.isLetter(bracket + 1)) {
            return startTag(bracket + 1);
        }
        char next = source.at(bracket + 1);
        if (next == '/' && source.isLetter(bracket + 2)) {
            return endTag(bracket + 2);
        }
        if (next == '!' || next == '?' || (next == '/' && bracket + 2 < source.length())) {
            return declaration(bracket);
        }
        visitor.text(source.characters(), bracket, bracket + 1);
        return bracket + 1;
    }

    private int startTag(int name) throws ExtractionException {
        if (!tag.readAt(name)) {
            return source.length();
        }
        visitor.startTag(tag);
        boolean drawing = tag.element().isDrawing();
        if (tag.closesItself() && (xhtml || drawing || isInDrawing())) {
            visitor.endTag(tag);
            return tag.end();
        }
        openDrawings += drawing ? 1 : 0;
        return contentThatIsNotMarkup(tag.element(), tag.end());
    }

    private int endTag(int name) {
        if (!tag.readAt(name)) {
            return source.length();
        }
        openDrawings -= isInDrawing() && tag.element().isDrawing() ? 1 : 0;
        visitor.endTag(tag);
        return tag.end();
    }

    private int contentThatIsNotMarkup(Element element, int from) {
        if (isInDrawing() && (element == Element.TITLE || element == Element.STYLE)) {
            return endWithinDrawing(element, from);
        }
        return switch (element) {
            case SCRIPT -> script(from);
            case STYLE, IFRAME, NOEMBED -> source.findEndTag(element.written(), from);
            case TITLE, TEXTAREA -> text(from, source.findEndTag(element.written(), from));
            case XMP -> literalText(from, source.findEndTag(element.written(), from));
            case PLAINTEXT -> literalText(from, source.length());
            default -> from;
        };
    }

    /** One that is left open ends with its drawing, and does not swallow the rest of the page. */
    private int endWithinDrawing(Element element, int from) {
        String endTag = "</" + element.written();
        int position = source.find('<', from);
        while (position < source.length() && !source.isTag(endTag, position) && !source.isTag("</svg", position)) {
            position = source.find('<', position + 1);
        }
        visitor.endTag(tag);
        return position;
    }

    private int script(int from) {
        int end = endOfScript(from);
        if (tag.value(Attribute.TYPE).strip().equalsIgnoreCase("application/ld+json")) {
            visitor.linkedData(source.text(from, end));
        }
        return end;
    }

    /** Between comment marks, a script may write another script, whose end tag is not its own. */
    private int endOfScript(int from) {
        boolean inComment = false;
        boolean inWrittenScript = false;
        for (int position = from; position < source.length(); position++) {
            if (source.isTag("</script", position)) {
                if (!inWrittenScript) {
                    return position;
                }
                inWrittenScript = false;
            } else if (source.has("<!--", position)) {
                inComment = true;
            } else if (inComment && source.isTag("<script", position)) {
                inWrittenScript = true;
            } else if (inComment && source.has("-->", position)) {
                inComment = false;
                inWrittenScript = false;
            }
        }
        return source.length();
    }

    private int declaration(int bracket) {
        if (source.has("<!--", bracket)) {
            return comment(bracket + "<!--".length());
        }
        if ((xhtml || isInDrawing()) && source.has("<![cdata[", bracket)) {
            int from = bracket + "<![cdata[".length();
            return literalText(from, source.find("]]>", from)) + "]]>".length();
        }
        return source.find('>', bracket) + 1;
    }

    private int comment(int from) {
        int end = source.find('>', from);
        while (end < source.length() && !endsComment(from, end)) {
            end = source.find('>', end + 1);
        }
        visitor.comment(source.text(from, end));
        return end + 1;
    }

    /** The dashes that open a comment may close it too, as in {@code <!-->}. */
    private boolean endsComment(int from, int bracket) {
        return source.has("--", bracket - 2) || (bracket - 3 >= from && source.has("--!", bracket - 3));
    }

    private int literalText(int from, int to) {
        visitor.text(source.characters(), from, to);
        return to;
    }

    private int text(int from, int to) {
        int position = from;
        while (position < to) {
            int ampersand = literalText(position, source.find('&', position, to));
            position = ampersand < to ? reference(ampersand) : to;
        }
        return to;
    }

    private int reference(int ampersand) {
        int end = ampersand + 1;
        while (source.isLetter(end) || source.at(end) == '#' || (source.at(end) >= '0' && source.at(end) <= '9')) {
            end++;
        }
        end += source.at(end) == ';' ? 1 : 0;
        char[] meaning = CharacterReferences.inText(source.text(ampersand, end)).toCharArray();
        visitor.text(meaning, 0, meaning.length);
        return end;
    }
}
