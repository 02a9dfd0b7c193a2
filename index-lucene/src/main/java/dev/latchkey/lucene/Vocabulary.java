package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.Commonest;
import dev.latchkey.lucene.spi.words.SplitText;
import dev.latchkey.lucene.spi.words.SuggestedWords;
import dev.latchkey.query.Facet;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.Operations;

/**
 * The words that suggestions draw on. There is no dictionary of the whole index: words are counted, each time, in the
 * documents that the searcher may see.
 */
final class Vocabulary {
    private static final FieldType TYPE = new FieldType();

    static {
        TYPE.setIndexOptions(IndexOptions.DOCS);
        TYPE.setOmitNorms(true);
        TYPE.freeze();
    }

    private Vocabulary() {}

    static IndexableField field(SplitText text) {
        return new TermsField(Fields.VOCABULARY, text.suggestions(), TYPE);
    }

    static List<String> startingWith(IndexReader reader, String start, Bits documents, int limit) throws IOException {
        if (start.length() > SuggestedWords.LONGEST) {
            return List.of();
        }
        return commonest(
                reader, Operations.concatenate(Automata.makeString(start), Automata.makeAnyString()), documents, limit);
    }

    static Optional<String> near(IndexReader reader, String word, int edits, Bits documents) throws IOException {
        return commonest(reader, SuggestedWords.near(word, edits), documents, 1).stream()
                .findFirst();
    }

    private static List<String> commonest(IndexReader reader, Automaton form, Bits documents, int limit)
            throws IOException {
        Terms terms = MultiTerms.getTerms(reader, Fields.VOCABULARY);
        TermsEnum words = terms == null ? TermsEnum.EMPTY : new CompiledAutomaton(form).getTermsEnum(terms);
        Commonest best = new Commonest(limit);
        for (BytesRef word = words.next(); word != null; word = words.next()) {
            if (words.docFreq() > best.toBeat()) {
                best.offer(word, count(words.postings(null, PostingsEnum.NONE), documents));
            }
        }
        return best.counts().stream().map(Facet.Count::value).toList();
    }

    private static int count(PostingsEnum postings, Bits documents) throws IOException {
        int count = 0;
        for (int doc = postings.nextDoc(); doc != PostingsEnum.NO_MORE_DOCS; doc = postings.nextDoc()) {
            count += documents.get(doc) ? 1 : 0;
        }
        return count;
    }
}
