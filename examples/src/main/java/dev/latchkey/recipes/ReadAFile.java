package dev.latchkey.recipes;

import dev.latchkey.document.Section;
import dev.latchkey.extract.Extraction;
import dev.latchkey.extract.ExtractionException;
import dev.latchkey.extract.ExtractionRules;
import dev.latchkey.extract.Extractor;
import dev.latchkey.extract.RawContent;
import dev.latchkey.limits.Limits;
import dev.latchkey.url.Url;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Reads a file's title and sections without a crawl, and states the charset of a folder's old files. */
public final class ReadAFile {
    private ReadAFile() {}

    public static void main(String[] args) throws ExtractionException, InterruptedException {
        byte[] bytes = "# Leave\nAsk early.\n## Parents\nSixteen weeks.".getBytes(StandardCharsets.UTF_8);
        // begin
        try (Extractor extractor = Extractor.create(Limits.defaults())) {
            Extraction file = extractor.extract(RawContent.of("leave.md", "", bytes));
            System.out.println(file.title()); // Leave
            for (Section section : file.sections()) {
                System.out.println(section.headings()); // [Leave], then [Leave, Parents]
            }
        }
        // end

        // begin
        ExtractionRules rules = ExtractionRules.builder()
                .charset("smb://files.example.com/moscow/", Charset.forName("windows-1251"))
                .build();
        // end
        try (Extractor extractor = Extractor.create(Limits.defaults(), rules)) {
            RawContent note = RawContent.of("a.txt", "", "да".getBytes(Charset.forName("windows-1251")));
            System.out.println(extractor
                    .extract(note, Url.of("smb://files.example.com/moscow/a.txt"))
                    .text());
        }
    }
}
