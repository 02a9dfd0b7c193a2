package dev.latchkey.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;

/**
 * A stretch of a document's text that stands under the same headings and in the same place.
 *
 * @param start the index in {@link Document#text()} of its first character. Its own heading, if it has one, is its first line
 * @param end the index after its last character
 * @param headings those that it stands under, the outermost first
 * @param place where a reader finds it in the original
 */
public record Section(int start, int end, List<String> headings, Optional<Place> place) {
    /**
     * A place in a document that a link or a citation can name.
     *
     * @param name an anchor's id, the number of a page or a slide from 1, or a sheet's name
     */
    public record Place(Kind kind, String name) {
        /** The kinds of place. */
        public enum Kind {
            ANCHOR,
            PAGE,
            SLIDE,
            SHEET
        }

        /** The element of a web page that has this id. */
        public static Place anchor(String id) {
            return new Place(Kind.ANCHOR, id);
        }

        /** A page, counted from 1. */
        public static Place page(int number) {
            return new Place(Kind.PAGE, Integer.toString(number));
        }

        /** A slide, counted from 1. */
        public static Place slide(int number) {
            return new Place(Kind.SLIDE, Integer.toString(number));
        }

        /** A workbook's sheet. */
        public static Place sheet(String name) {
            return new Place(Kind.SHEET, name);
        }

        /** What takes a browser here in a document of a type, such as {@code #page=3} in a PDF; empty if nothing does. */
        public String fragmentIn(String mediaType) {
            return switch (kind) {
                case ANCHOR -> '#' + URLEncoder.encode(name, UTF_8).replace("+", "%20");
                case PAGE -> mediaType.equals("application/pdf") ? "#page=" + name : "";
                case SLIDE, SHEET -> "";
            };
        }
    }

    /** Refuses a section without text. */
    public Section {
        if (start < 0 || end <= start) {
            throw new IllegalArgumentException("A section cannot go from " + start + " to " + end);
        }
        headings = List.copyOf(headings);
    }

    /** Those sections of a text that begin within its first so many characters, with the last cut to fit. */
    public static List<Section> upTo(int length, List<Section> sections) {
        return sections.stream()
                .filter(section -> section.start < length)
                .map(section -> section.end <= length
                        ? section
                        : new Section(section.start, length, section.headings, section.place))
                .toList();
    }

    /** The innermost of its headings. */
    public Optional<String> heading() {
        return headings.isEmpty() ? Optional.empty() : Optional.of(headings.get(headings.size() - 1));
    }
}
