package dev.latchkey.lucene.spi.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.junit.jupiter.api.Test;

class DefaultAnalyzerTest {
    @Test
    void findsTheSameWordsInALongTextAsIndexingDoes() throws IOException {
        String text = "Ann's café, dell'arte 𠮷休暇 budget_2026\n".repeat(5_000) + "休".repeat(10_000);
        List<String> expected = new ArrayList<>();
        for (WordCursor word = new WordCursor(text.toCharArray()); word.next(); ) {
            expected.add(word.start() + "-" + word.end());
        }

        List<String> found = new ArrayList<>();
        try (Analyzer analyzer = DefaultAnalyzer.ofStems(new Lexicons().english());
                TokenStream tokens = analyzer.tokenStream("text", text)) {
            OffsetAttribute offsets = tokens.getAttribute(OffsetAttribute.class);
            tokens.reset();
            while (tokens.incrementToken()) {
                found.add(offsets.startOffset() + "-" + offsets.endOffset());
            }
        }

        assertThat(found).isEqualTo(expected);
    }
}
