package dev.latchkey.lucene.spi.words;

import static dev.latchkey.lucene.spi.words.Language.Script.LATIN;
import static dev.latchkey.lucene.spi.words.Language.Script.LATIN_WITH_COMPOUNDS;
import static dev.latchkey.lucene.spi.words.Language.Script.OTHER;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.ca.CatalanAnalyzer;
import org.apache.lucene.analysis.ckb.SoraniAnalyzer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.et.EstonianAnalyzer;
import org.apache.lucene.analysis.eu.BasqueAnalyzer;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.ga.IrishAnalyzer;
import org.apache.lucene.analysis.gl.GalicianAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.hy.ArmenianAnalyzer;
import org.apache.lucene.analysis.id.IndonesianAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.lt.LithuanianAnalyzer;
import org.apache.lucene.analysis.lv.LatvianAnalyzer;
import org.apache.lucene.analysis.ne.NepaliAnalyzer;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.sr.SerbianAnalyzer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.te.TeluguAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** The languages that Lucene has an analyzer for. Chinese, Japanese, Korean and Thai need no stems: see {@link Joins}. */
final class LuceneLanguages {
    /** Those that {@link #named} knows. */
    static final List<String> CODES = List.of(
            "ar bg bn ca ckb cs da de el es et eu fa fi fr ga gl hi hu hy id it lt lv ne nl no pt ro ru sr sv ta te tr"
                    .split(" ", -1));

    /** Lucene's English analyzer lists no word that starts a question, and its module keeps Snowball's longer list to itself. */
    private static final String ENGLISH_FUNCTION_WORDS = """
            a an the this that these those all any both each few more most no other own same some such
            i me my myself we our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
            it its itself they them their theirs themselves how what when where which who whom why here there
            am is are was were be been being have has had having do does did doing
            can cannot could might must ought shall should will would
            about above after against at before below between by down during for from in into of off on out over through to under until up with
            and as because but if nor or so than then while again further not once only too very
            i'm i've i'd i'll we're we've we'd we'll you're you've you'd you'll he's he'd he'll she's she'd she'll it's
            they're they've they'd they'll that's let's here's there's how's what's when's where's who's why's
            isn't aren't wasn't weren't hasn't haven't hadn't don't doesn't didn't can't couldn't mustn't shan't shouldn't won't wouldn't
            """;

    private LuceneLanguages() {}

    static Language english() {
        return Language.english(new CharArraySet(List.of(ENGLISH_FUNCTION_WORDS.split("\\s", 0)), false));
    }

    /** Empty for English, and for a language that Lucene cannot stem. */
    static Optional<Language> named(String code) {
        return switch (code) {
            case "ar" -> with(code, ArabicAnalyzer::new, ArabicAnalyzer.getDefaultStopSet(), OTHER);
            case "bg" -> with(code, BulgarianAnalyzer::new, BulgarianAnalyzer.getDefaultStopSet(), OTHER);
            case "bn" -> with(code, BengaliAnalyzer::new, BengaliAnalyzer.getDefaultStopSet(), OTHER);
            case "ca" -> with(code, CatalanAnalyzer::new, CatalanAnalyzer.getDefaultStopSet(), LATIN);
            case "ckb" -> with(code, SoraniAnalyzer::new, SoraniAnalyzer.getDefaultStopSet(), OTHER);
            case "cs" -> with(code, CzechAnalyzer::new, CzechAnalyzer.getDefaultStopSet(), LATIN);
            case "da" -> with(code, DanishAnalyzer::new, DanishAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "de" -> with(code, GermanAnalyzer::new, GermanAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "el" -> with(code, GreekAnalyzer::new, GreekAnalyzer.getDefaultStopSet(), OTHER);
            case "es" -> with(code, SpanishAnalyzer::new, SpanishAnalyzer.getDefaultStopSet(), LATIN);
            case "et" -> with(code, EstonianAnalyzer::new, EstonianAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "eu" -> with(code, BasqueAnalyzer::new, BasqueAnalyzer.getDefaultStopSet(), LATIN);
            case "fa" -> with(code, PersianAnalyzer::new, PersianAnalyzer.getDefaultStopSet(), OTHER);
            case "fi" -> with(code, FinnishAnalyzer::new, FinnishAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "fr" -> with(code, FrenchAnalyzer::new, FrenchAnalyzer.getDefaultStopSet(), LATIN);
            case "ga" -> with(code, IrishAnalyzer::new, IrishAnalyzer.getDefaultStopSet(), LATIN);
            case "gl" -> with(code, GalicianAnalyzer::new, GalicianAnalyzer.getDefaultStopSet(), LATIN);
            case "hi" -> with(code, HindiAnalyzer::new, HindiAnalyzer.getDefaultStopSet(), OTHER);
            case "hu" ->
                with(code, HungarianAnalyzer::new, HungarianAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "hy" -> with(code, ArmenianAnalyzer::new, ArmenianAnalyzer.getDefaultStopSet(), OTHER);
            case "id" -> with(code, IndonesianAnalyzer::new, IndonesianAnalyzer.getDefaultStopSet(), LATIN);
            case "it" -> with(code, ItalianAnalyzer::new, ItalianAnalyzer.getDefaultStopSet(), LATIN);
            case "lt" -> with(code, LithuanianAnalyzer::new, LithuanianAnalyzer.getDefaultStopSet(), LATIN);
            case "lv" -> with(code, LatvianAnalyzer::new, LatvianAnalyzer.getDefaultStopSet(), LATIN);
            case "ne" -> with(code, NepaliAnalyzer::new, NepaliAnalyzer.getDefaultStopSet(), OTHER);
            case "nl" -> with(code, DutchAnalyzer::new, DutchAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "no" ->
                with(code, NorwegianAnalyzer::new, NorwegianAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "pt" -> with(code, PortugueseAnalyzer::new, PortugueseAnalyzer.getDefaultStopSet(), LATIN);
            case "ro" -> with(code, RomanianAnalyzer::new, RomanianAnalyzer.getDefaultStopSet(), LATIN);
            case "ru" -> with(code, RussianAnalyzer::new, RussianAnalyzer.getDefaultStopSet(), OTHER);
            case "sr" -> with(code, SerbianAnalyzer::new, SerbianAnalyzer.getDefaultStopSet(), LATIN);
            case "sv" -> with(code, SwedishAnalyzer::new, SwedishAnalyzer.getDefaultStopSet(), LATIN_WITH_COMPOUNDS);
            case "ta" -> with(code, TamilAnalyzer::new, TamilAnalyzer.getDefaultStopSet(), OTHER);
            case "te" -> with(code, TeluguAnalyzer::new, TeluguAnalyzer.getDefaultStopSet(), OTHER);
            case "tr" -> with(code, TurkishAnalyzer::new, TurkishAnalyzer.getDefaultStopSet(), LATIN);
            default -> Optional.empty();
        };
    }

    /** The analyzer drops no word, so that every phrase can be found. */
    private static Optional<Language> with(
            String code,
            Function<CharArraySet, Analyzer> analyzer,
            CharArraySet functionWords,
            Language.Script script) {
        return Optional.of(new Language(code, analyzer.apply(CharArraySet.EMPTY_SET), functionWords, script));
    }
}
