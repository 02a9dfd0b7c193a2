package dev.latchkey.extract;

import dev.latchkey.document.Metadata;
import dev.latchkey.document.Section;
import dev.latchkey.document.spi.LanguageTags;
import dev.latchkey.limits.Limits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads one web page. */
final class HtmlPage implements HtmlScanner.Visitor {
    static final int LONGEST_TITLE = 1_000;

    private static final List<Attribute> DATE_ATTRIBUTES =
            List.of(Attribute.NAME, Attribute.PROPERTY, Attribute.HTTP_EQUIV, Attribute.ITEMPROP);

    /** Where the text that comes next belongs. */
    private enum Place {
        BODY,
        TITLE,
        OTHER_TITLE
    }

    private final HtmlScanner scanner;
    private final PageBody body;
    private final PageLinks links;
    private final MetaTags metaTags;
    private final int textBytes;
    private final boolean onlyMetaTags;
    private final PageDate date = new PageDate();
    private final TextBuffer title = new TextBuffer();

    private Place place = Place.BODY;
    private Optional<String> language = Optional.empty();
    private Optional<String> contentLanguage = Optional.empty();
    private boolean sawTitle;
    private boolean inNoscript;

    /** How many templates and frame fallbacks are open. A reader sees nothing of them. */
    private int openUnseen;

    private HtmlPage(HtmlSource source, Format format, Hints hints, Limits limits, boolean onlyMetaTags) {
        this.scanner = new HtmlScanner(source, format.isXhtml(), this);
        this.body = new PageBody(Selection.of(source, format.isXhtml(), hints));
        this.links = new PageLinks(limits);
        this.metaTags = new MetaTags(limits);
        this.textBytes = limits.textBytes();
        this.onlyMetaTags = onlyMetaTags;
    }

    /** Past {@code textDownloadBytes}, only meta tags count. They may restrict the page, or make it a redirect. */
    static Extraction read(RawContent content, Format format, Hints hints, Limits limits, Checkpoint checkpoint)
            throws IOException, ExtractionException, InterruptedException {
        Charset charset = Encoding.ofHtml(content, hints.charset());
        RawContent start = content.start(limits.textDownloadBytes());
        Extraction ofStart = new HtmlPage(HtmlSource.decode(start.bytes(), charset), format, hints, limits, false)
                .scan(format, charset, checkpoint);
        if (start.size() == content.size()) {
            return ofStart;
        }
        Extraction ofWhole = new HtmlPage(HtmlSource.decode(content.bytes(), charset), format, Hints.NONE, limits, true)
                .scan(format, charset, checkpoint);
        Links links = ofWhole.links();
        return new Extraction(
                ofStart.mediaType(),
                ofStart.title(),
                ofStart.text(),
                ofStart.unquotedText(),
                ofStart.sections(),
                ofStart.language(),
                ofWhole.metadata(),
                ofWhole.date().or(ofStart::date),
                new Links(
                        ofStart.links().targets(),
                        ofStart.links().texts(),
                        ofStart.links().canonical(),
                        ofStart.links().base(),
                        links.redirect(),
                        links.charset()),
                true);
    }

    private Extraction scan(Format format, Charset charset, Checkpoint checkpoint)
            throws ExtractionException, InterruptedException {
        scanner.scan(checkpoint);
        PageBody.Result main = body.finish(title.toString(), textBytes, links::describe);
        Metadata metadata = metaTags.toMetadata();
        return new Extraction(
                format.mediaType(),
                bestTitle(metadata, main.sections()),
                main.text(),
                main.unquotedText(),
                main.sections(),
                language.or(() -> contentLanguage),
                metadata,
                date.best().or(main::date),
                links.toLinks(charset),
                main.truncated());
    }

    @Override
    public void startTag(HtmlTag tag) throws ExtractionException {
        switch (tag.element()) {
            // Read wherever it stands, since it may restrict the page.
            case META -> readMeta(tag);
            case HTML, BODY -> readLanguage(tag);
            case TEMPLATE, NOFRAMES -> openUnseen++;
            case NOSCRIPT -> inNoscript = true;
            case TITLE -> startTitle();
            case IMG -> readAlternative(tag);
            default -> {}
        }
        if (isReadingBody()) {
            body.startTag(tag);
        }
        if (isReadingBody() || (openUnseen == 0 && tag.element() == Element.META)) {
            links.consider(tag, inNoscript);
        }
    }

    @Override
    public void endTag(HtmlTag tag) {
        if (isReadingBody()) {
            body.endTag(tag);
        }
        switch (tag.element()) {
            case TEMPLATE, NOFRAMES -> openUnseen = Math.max(0, openUnseen - 1);
            case NOSCRIPT -> inNoscript = false;
            case TITLE -> place = Place.BODY;
            default -> {}
        }
    }

    @Override
    public void text(char[] characters, int from, int to) {
        if (place == Place.TITLE) {
            title.append(characters, from, to, LONGEST_TITLE);
        } else if (place == Place.BODY && isReadingBody()) {
            body.text(characters, from, to, scanner.position());
        }
    }

    @Override
    public void comment(String comment) {
        if (isReadingBody()) {
            body.comment(comment);
        }
    }

    @Override
    public void linkedData(String json) {
        LinkedData.offerDates(json, date);
    }

    private boolean isReadingBody() {
        return openUnseen == 0 && !onlyMetaTags;
    }

    private String bestTitle(Metadata metadata, List<Section> sections) {
        return Stream.of(
                        Stream.of(title.toString()),
                        metadata.all("og:title").stream().map(stated -> TextBuffer.oneLine(stated, LONGEST_TITLE)),
                        sections.stream()
                                .flatMap(section -> section.heading().stream())
                                .limit(1))
                .flatMap(candidates -> candidates)
                .filter(candidate -> !Titles.isPlaceholder(candidate))
                .findFirst()
                .orElse("");
    }

    /** That of the body is the nearer to the text, and so outranks that of the whole page. */
    private void readLanguage(HtmlTag tag) {
        Optional<String> declared = LanguageTags.languageOf(tag.value(Attribute.LANG))
                .or(() -> LanguageTags.languageOf(tag.value(Attribute.XML_LANG)));
        if (declared.isPresent() && (language.isEmpty() || tag.element() == Element.BODY)) {
            language = declared;
        }
    }

    private void startTitle() {
        boolean ofPage = !sawTitle && openUnseen == 0 && !scanner.isInDrawing();
        place = ofPage ? Place.TITLE : Place.OTHER_TITLE;
        sawTitle |= ofPage;
    }

    private void readAlternative(HtmlTag image) {
        char[] words = (' ' + image.value(Attribute.ALT) + ' ').toCharArray();
        text(words, 0, words.length);
    }

    private void readMeta(HtmlTag meta) throws ExtractionException {
        String value = meta.value(Attribute.CONTENT);
        String name =
                meta.value(Attribute.NAME).isBlank() ? meta.value(Attribute.PROPERTY) : meta.value(Attribute.NAME);
        if (!name.isBlank()) {
            metaTags.add(name, value);
        }
        if (contentLanguage.isEmpty() && meta.lists(Attribute.HTTP_EQUIV, "content-language")) {
            contentLanguage = LanguageTags.languageOf(value);
        }
        // Every date has a year in it, and most values have no digit at all.
        if (value.indexOf('1') >= 0 || value.indexOf('2') >= 0) {
            DATE_ATTRIBUTES.forEach(key -> meta.attribute(key).ifPresent(label -> date.consider(label, value)));
        }
    }
}
