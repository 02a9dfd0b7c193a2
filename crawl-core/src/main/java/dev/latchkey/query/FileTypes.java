package dev.latchkey.query;

import static java.util.Map.entry;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The media types that people mean by an extension. */
final class FileTypes {
    private static final String OFFICE = "application/vnd.openxmlformats-officedocument.";
    private static final String OPEN_DOCUMENT = "application/vnd.oasis.opendocument.";
    private static final List<String> HTML = List.of("text/html", "application/xhtml+xml");
    private static final Map<String, List<String>> IRREGULAR = Map.ofEntries(
            entry("htm", HTML),
            entry("html", HTML),
            entry("txt", List.of("text/plain")),
            entry("md", List.of("text/markdown", "text/x-web-markdown")),
            entry("doc", List.of("application/msword")),
            entry("xls", List.of("application/vnd.ms-excel")),
            entry("ppt", List.of("application/vnd.ms-powerpoint")),
            entry("docx", List.of(OFFICE + "wordprocessingml.document")),
            entry("xlsx", List.of(OFFICE + "spreadsheetml.sheet")),
            entry("pptx", List.of(OFFICE + "presentationml.presentation")),
            entry("docm", List.of("application/vnd.ms-word.document.macroenabled.12")),
            entry("xlsm", List.of("application/vnd.ms-excel.sheet.macroenabled.12")),
            entry("pptm", List.of("application/vnd.ms-powerpoint.presentation.macroenabled.12")),
            entry("xlsb", List.of("application/vnd.ms-excel.sheet.binary.macroenabled.12")),
            entry("vsd", List.of("application/vnd.visio")),
            entry("vsdx", List.of("application/vnd.ms-visio.drawing")),
            entry("tsv", List.of("text/tab-separated-values")),
            entry("epub", List.of("application/epub+zip")),
            entry("mp3", List.of("audio/mpeg")),
            entry("mp4", List.of("video/mp4")),
            entry("odt", List.of(OPEN_DOCUMENT + "text")),
            entry("ods", List.of(OPEN_DOCUMENT + "spreadsheet")),
            entry("odp", List.of(OPEN_DOCUMENT + "presentation")),
            entry("eml", List.of("message/rfc822")),
            entry("msg", List.of("application/vnd.ms-outlook")),
            entry("jpg", List.of("image/jpeg")),
            entry("tif", List.of("image/tiff")),
            entry("svg", List.of("image/svg+xml")));

    private FileTypes() {}

    static List<String> named(String typed) {
        String name = typed.replaceFirst("^\\.", "").toLowerCase(Locale.ROOT);
        if (name.contains("/")) {
            return List.of(name);
        }
        return IRREGULAR.getOrDefault(name, List.of("application/" + name, "text/" + name, "image/" + name));
    }
}
