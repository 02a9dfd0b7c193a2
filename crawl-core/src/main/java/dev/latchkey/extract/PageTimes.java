package dev.latchkey.extract;

import dev.latchkey.document.spi.WrittenDate;
import dev.latchkey.extract.MarkedText.Mark;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the {@code time} element that dates a page, among those that date its comments, its teasers and the events it tells of. */
final class PageTimes {
    private static final int MAX_TIMES = 100;
    private static final int LONGEST_DATE = 100;

    /** A longer line is prose. */
    private static final int LONGEST_BYLINE = 80;

    private static final Pattern CHANGED = Pattern.compile(
            "modifi|updated|revised|edited|geändert|aktualisiert|mise? à jour|actualizad|aggiornat|bijgewerkt|uppdaterad",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    private static final Pattern WRITTEN = Pattern.compile(
            "publi|posted|created|entry-date|veröffentlicht|pubblicat",
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);

    /**
     * One element.
     *
     * @param names its class and property, which may say what it dates
     * @param inByline whether it is in an article's header or footer
     */
    private record Time(int start, int end, String datetime, String names, boolean inByline, boolean inArticle) {}

    private final MarkedText text;
    private final Landmarks landmarks;
    private final List<Time> times = new ArrayList<>();
    private Optional<Time> open = Optional.empty();

    PageTimes(MarkedText text, Landmarks landmarks) {
        this.text = text;
        this.landmarks = landmarks;
    }

    void start(HtmlTag time) {
        if (times.size() < MAX_TIMES && !landmarks.isInDigression()) {
            String names = time.value(Attribute.CLASS)
                    + ' '
                    + time.value(Attribute.ITEMPROP)
                    + (time.has(Attribute.PUBDATE) ? " published" : "");
            open = Optional.of(new Time(
                    text.length(),
                    text.length(),
                    time.value(Attribute.DATETIME),
                    names,
                    landmarks.isIn(role -> role == Role.HEADER || role == Role.FOOTER),
                    landmarks.isIn(Role.ARTICLE::equals)));
        }
    }

    void end() {
        open.ifPresent(time -> times.add(new Time(
                time.start(), text.length(), time.datetime(), time.names(), time.inByline(), time.inArticle())));
        open = Optional.empty();
    }

    /** The first time of a change; or else of publication; or else the one in a byline. The main text has to be marked first. */
    Optional<Instant> best() {
        List<Time> ofPage = times.stream()
                .filter(time -> !(time.inArticle() && landmarks.isListing()))
                .toList();
        List<Time> inMainText = ofPage.stream().filter(this::isInMainText).toList();
        return firstOf(ofPage.stream().filter(time -> says(CHANGED, time)).toList())
                .or(() -> firstOf(inMainText.stream()
                        .filter(time -> says(WRITTEN, time) || time.inByline())
                        .toList()))
                .or(() -> inMainText.size() == 1 && !isInProse(inMainText.get(0))
                        ? firstOf(inMainText)
                        : Optional.empty());
    }

    private Optional<Instant> firstOf(List<Time> candidates) {
        return candidates.stream()
                .map(time -> time.datetime().isBlank()
                        ? text.substring(time.start(), Math.min(time.end(), time.start() + LONGEST_DATE))
                        : time.datetime())
                .flatMap(written -> WrittenDate.parse(written.strip()).stream())
                .findFirst();
    }

    private boolean isInMainText(Time time) {
        return time.end() == 0 || !text.is(Mark.OMITTED, time.end() - 1);
    }

    private boolean says(Pattern words, Time time) {
        return words.matcher(time.names()).find()
                || (!isInProse(time) && words.matcher(labelOf(time)).find());
    }

    /** The words before it on its line, back to the time before it. */
    private String labelOf(Time time) {
        int from = times.stream()
                .mapToInt(Time::end)
                .filter(end -> end <= time.start())
                .reduce(startOfLine(time), Math::max);
        return text.substring(from, time.start());
    }

    private boolean isInProse(Time time) {
        int lineEnd = text.endOfLine(time.end(), Math.min(text.length(), time.end() + LONGEST_BYLINE + 1));
        int around = (time.start() - startOfLine(time)) + (lineEnd - time.end());
        boolean isSentence = lineEnd > time.end()
                && text.charAt(lineEnd - 1) == '.'
                && !CHANGED.matcher(labelOf(time)).find()
                && !WRITTEN.matcher(labelOf(time)).find();
        return around > LONGEST_BYLINE || isSentence;
    }

    /** It looks no further back than a byline is long. */
    private int startOfLine(Time time) {
        int earliest = Math.max(0, time.start() - LONGEST_BYLINE - 1);
        int start = time.start();
        while (start > earliest && (start == time.end() || text.charAt(start) != '\n')) {
            start--;
        }
        return start;
    }
}
