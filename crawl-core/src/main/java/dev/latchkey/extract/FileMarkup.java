package dev.latchkey.extract;

import dev.latchkey.document.Section.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.tika.metadata.Metadata;
import org.jspecify.annotations.Nullable;

/** Follows the XHTML in which Tika gives a file and the files inside it, and notes the headings and places that it marks. */
final class FileMarkup {
    /** The class of the {@code div} around a slide. */
    static final String SLIDE = "slide-content";

    /** The class of the {@code div} around a sheet, whose first heading is its name. */
    static final String SHEET = "sheet";

    private static final String PAGE = "page";
    private static final String PDF = "application/pdf";
    private static final Pattern HEADING = Pattern.compile("h[1-6]");

    /** The file or an attachment. Its headings go below the level {@code base}. */
    private static final class Part {
        final Metadata metadata;
        final int base;
        int level;
        boolean isOnSheet;

        Part(Metadata metadata, int base) {
            this.metadata = metadata;
            this.base = base;
            this.level = base;
        }

        String type() {
            return Format.withoutParameters(Objects.requireNonNullElse(metadata.get(Metadata.CONTENT_TYPE), ""));
        }
    }

    private final TextBuffer text;
    private final FileOutline outline;
    private final Deque<Part> hosts = new ArrayDeque<>();
    private Part part;
    private Optional<Place> place = Optional.empty();
    private int pages;
    private int headingStart = -1;
    private int headingLevel;
    private boolean awaitsSheetName;
    private boolean typeset;
    private boolean inCell;

    FileMarkup(Metadata file, TextBuffer text, FileOutline outline) {
        this.part = new Part(file, 0);
        this.text = text;
        this.outline = outline;
    }

    void start(String element, @Nullable String styleClass) {
        switch (element) {
            case "div" -> {
                endHeading();
                text.endWord();
                startDivision(Objects.requireNonNullElse(styleClass, ""));
            }
            case "p" -> {
                // Inside a heading or a paragraph, this is a footnote or a comment.
                endHeading();
                text.endWord();
            }
            case "td" -> inCell = true;
            case "ul", "ol" -> {
                if (part.type().equals(PDF)) {
                    endPages();
                }
            }
            default -> {
                if (isHeading(element)) {
                    startHeading(element.charAt(1) - '0');
                }
            }
        }
    }

    void end(String element) {
        if (isHeading(element)) {
            endHeading();
            text.endBlock();
        } else if (element.equals("td")) {
            inCell = false;
        }
    }

    /** An attachment is in none of the file's places, and its headings go below its name. */
    void beginAttachment(Metadata metadata) {
        endHeading();
        typeset = false;
        if (isInFileItself() && place.isPresent()) {
            outline.place(text.length(), Optional.empty());
        }
        hosts.push(part);
        part = new Part(metadata, part.level + 1);
    }

    /** Makes the text since an offset the heading of the attachment that has begun. */
    void nameAttachment(int start) {
        outline.heading(start, part.base, text.substring(start, text.length()), false);
    }

    void endAttachment() {
        endHeading();
        typeset = false;
        outline.endHeadings(text.length(), part.base);
        part = hosts.pop();
        if (isInFileItself() && place.isPresent()) {
            outline.place(text.length(), place);
        }
    }

    boolean isInFileItself() {
        return hosts.isEmpty();
    }

    /** Whether a link without a scheme leads only to another part of this file, as in a book or a help file. */
    boolean linksToItsOwnParts() {
        String type = (hosts.isEmpty() ? part : hosts.getLast()).type();
        return type.equals("application/epub+zip") || type.equals("application/vnd.ms-htmlhelp");
    }

    /** Whether the text that comes now is in lines that were broken to fit a page. */
    boolean isTypeset() {
        return typeset;
    }

    /** Whether the text that comes now is on a sheet, but in no cell. */
    boolean isBesideCells() {
        return part.isOnSheet && !inCell;
    }

    private void startDivision(String styleClass) {
        typeset = styleClass.equals(PAGE) && part.type().equals(PDF);
        if (styleClass.equals(PAGE) || styleClass.equals(SHEET) || styleClass.equals(SLIDE)) {
            startPlace(styleClass);
        }
    }

    /** Tika calls the sheets of an old workbook pages. A web page or a book may use these classes for anything. */
    private void startPlace(String styleClass) {
        String type = part.type();
        if (type.contains("excel") || type.contains("spreadsheet") || type.endsWith(".calc")) {
            part.isOnSheet = true;
            awaitsSheetName = true;
        } else if (isInFileItself() && styleClass.equals(PAGE) && (typeset || type.contains("xps"))) {
            moveTo(Optional.of(Place.page(++pages)));
        } else if (isInFileItself() && styleClass.equals(SLIDE) && type.startsWith("application/vnd.")) {
            moveTo(Optional.of(Place.slide(++pages)));
            outline.endHeadings(text.length(), 1);
            part.level = 1;
        }
    }

    /** The lists in a PDF's XHTML are its bookmarks and form fields, which follow its last page. */
    private void endPages() {
        typeset = false;
        if (isInFileItself() && place.isPresent()) {
            moveTo(Optional.empty());
            outline.endHeadings(text.length(), 1);
        }
    }

    private void startHeading(int level) {
        endHeading();
        text.endBlock();
        headingStart = text.length();
        headingLevel = part.base + level;
    }

    private void endHeading() {
        int start = headingStart;
        headingStart = -1;
        String words = start < 0 ? "" : text.substring(start, text.length()).strip();
        if (words.isEmpty()) {
            return;
        }
        if (awaitsSheetName && isInFileItself()) {
            place = Optional.of(Place.sheet(words));
            outline.place(start, place);
        }
        awaitsSheetName = false;
        part.level = headingLevel;
        outline.heading(start, headingLevel, words, mayBeTitle());
    }

    /** The name of a sheet or of a mail folder says nothing of the file, and nor does a later slide's title. */
    private boolean mayBeTitle() {
        return isInFileItself() && !part.isOnSheet && pages <= 1 && !part.type().endsWith("outlook-pst");
    }

    private void moveTo(Optional<Place> next) {
        text.endBlock();
        place = next;
        outline.place(text.length(), next);
    }

    private static boolean isHeading(String element) {
        return element.length() == 2 && HEADING.matcher(element).matches();
    }
}
