package dev.latchkey.lucene;

import dev.latchkey.index.Embedding;
import dev.latchkey.index.Neighbour;
import dev.latchkey.index.VectorStore;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswScalarQuantizedVectorsFormat;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.VectorSimilarityFunction;

/**
 * The Lucene documents of the {@link VectorFolder}. Each passage has one, and those of one text stand together and in order. They
 * carry that text's {@link Fields#URL} and {@link Fields#VERSION}. A text without passages has one with nothing else.
 */
final class VectorFields {
    /** A term that is equal for equal vectors. */
    static final String KEY = "key";

    /** Where the passage starts and ends in the text, as doc values. */
    private static final String START = "start";

    private static final String END = "end";
    static final String VECTOR = "vector";

    private VectorFields() {}

    /** A graph of quantized vectors, with room for the largest models. It keeps the vectors themselves too. */
    static Codec codec() {
        KnnVectorsFormat format = new Lucene99HnswScalarQuantizedVectorsFormat() {
            @Override
            public int getMaxDimensions(String field) {
                return Embedding.MAX_DIMENSIONS;
            }
        };
        return new Lucene912Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
            }
        };
    }

    static List<List<IndexableField>> of(Url url, long version, List<VectorStore.Entry> passages) {
        List<IndexableField> ofText = List.of(
                new StringField(Fields.URL, url.toString(), Store.NO),
                new NumericDocValuesField(Fields.VERSION, version));
        return passages.isEmpty()
                ? List.of(ofText)
                : passages.stream()
                        .map(passage ->
                                Stream.concat(ofText.stream(), of(passage)).toList())
                        .toList();
    }

    /** Empty where there is no passage. */
    static Optional<float[]> vectorAt(Location passage) throws IOException {
        FloatVectorValues vectors = passage.segment().getFloatVectorValues(VECTOR);
        return vectors != null && vectors.advance(passage.doc()) == passage.doc()
                ? Optional.of(vectors.vectorValue().clone())
                : Optional.empty();
    }

    static Neighbour neighbourAt(Location passage, Url url, float similarity) throws IOException {
        return new Neighbour(
                url,
                (int) passage.numericValue(START).orElseThrow(),
                (int) passage.numericValue(END).orElseThrow(),
                similarity);
    }

    private static Stream<IndexableField> of(VectorStore.Entry passage) {
        return Stream.of(
                new StringField(KEY, passage.key(), Store.NO),
                new NumericDocValuesField(START, passage.start()),
                new NumericDocValuesField(END, passage.end()),
                new KnnFloatVectorField(VECTOR, passage.embedding().vector(), VectorSimilarityFunction.DOT_PRODUCT));
    }
}
