package dev.latchkey.lucene;

import dev.latchkey.lucene.spi.WordFields;
import dev.latchkey.lucene.spi.words.Tokens;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;

/**
 * What every commit says about the index itself.
 *
 * @param id see {@link dev.latchkey.index.SearchIndex#id()}
 * @param analysis stands for the analyzer that the last writer had. With another one, searches would silently miss documents
 * @param commitNumber see {@link dev.latchkey.index.SearchIndex#commitNumber()}
 */
record IndexLabel(String id, String analysis, long commitNumber) {
    private static final String FORMAT = "2";
    private static final List<String> READABLE_FORMATS = List.of("1", FORMAT);
    /** Change it with the way in which terms are derived, and the records from before are listed as outdated. */
    private static final String DERIVATION = "6";

    private static final String FORMAT_KEY = "latchkey.format";
    private static final String ID_KEY = "latchkey.id";
    private static final String ANALYSIS_KEY = "latchkey.analysis";
    private static final String COMMIT_NUMBER_KEY = "latchkey.commit";

    /** Text that different analyzers are likely to treat differently. */
    private static final String PROBE =
            "The runners' POLICIES aren't well-known: café, Häuser, chevaux, corriendo," + " книги, 東京タワー, a_b.c 3.14";

    /** The label of a new index, which has yet to be {@linkplain #writtenWith written}. */
    static IndexLabel create() {
        return new IndexLabel(UUID.randomUUID().toString(), "", 0);
    }

    /**
     * The label of the latest commit; empty if no index was ever committed there.
     *
     * @throws IOException if the commit is lost, or of a format that this release does not read
     */
    static Optional<IndexLabel> find(Directory directory) throws IOException {
        String[] files = directory.listAll();
        if (SegmentInfos.getLastCommitGeneration(files) >= 0) {
            return Optional.of(of(SegmentInfos.readLatestCommit(directory).getUserData()));
        }
        if (Stream.of(files).anyMatch(IndexFileNames.CODEC_FILE_PATTERN.asMatchPredicate())) {
            throw new DamagedIndexException("its commit file segments_N is missing, as after an incomplete copy");
        }
        return Optional.empty();
    }

    static IndexLabel of(Map<String, String> commitData) throws IOException {
        String format = commitData.getOrDefault(FORMAT_KEY, "none");
        if (!READABLE_FORMATS.contains(format)) {
            throw new IOException("its format version is " + format + ", and this release reads "
                    + String.join(" and ", READABLE_FORMATS)
                    + ". Open it with the release that wrote it, or a later one");
        }
        return new IndexLabel(
                commitData.getOrDefault(ID_KEY, ""),
                commitData.getOrDefault(ANALYSIS_KEY, ""),
                Long.parseLong(commitData.getOrDefault(COMMIT_NUMBER_KEY, "0")));
    }

    /** The term of the records whose terms were derived in the present way, with this analyzer. */
    static Term derivationOf(FieldAnalyzer analyzer) {
        return new Term(Fields.DERIVATION, DERIVATION + ' ' + analysisOf(analyzer));
    }

    boolean isWrittenWith(FieldAnalyzer analyzer) {
        return analysis.equals(analysisOf(analyzer));
    }

    IndexLabel writtenWith(FieldAnalyzer analyzer) {
        return new IndexLabel(id, analysisOf(analyzer), commitNumber);
    }

    IndexLabel raisedTo(long number) {
        return new IndexLabel(id, analysis, Math.max(commitNumber, number));
    }

    /** Always in the present format. */
    Map<String, String> asCommitData() {
        return Map.of(
                FORMAT_KEY, FORMAT, ID_KEY, id, ANALYSIS_KEY, analysis, COMMIT_NUMBER_KEY, Long.toString(commitNumber));
    }

    private static String analysisOf(FieldAnalyzer analyzer) {
        int probed = Tokens.of(analyzer, WordFields.TEXT, PROBE).hashCode();
        return analyzer.lexicons().withFilterName(Integer.toHexString(probed));
    }
}
