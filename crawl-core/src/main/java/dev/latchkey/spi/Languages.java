package dev.latchkey.spi;

import com.carrotsearch.labs.langid.DetectedLanguage;
import com.carrotsearch.labs.langid.LangIdV3;
import com.carrotsearch.labs.langid.Model;
import dev.latchkey.document.Document;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Tells a document's language. Thread-safe. */
public final class Languages {
    /** A wrong language costs a document its plurals, and a few words are too easily taken for another. */
    private static final double MIN_CONFIDENCE = 0.9999;

    private static final int SAMPLE_LENGTH = 250;

    private Languages() {}

    /** The code of the language that it declares, or else of the one that its text is clearly in. */
    public static Optional<String> of(Document document) {
        return document.language()
                .or(() -> Optional.of(sampleOf(document.text()))
                        .filter(sample -> !sample.isBlank())
                        .flatMap(Detectors::detect));
    }

    /** A text's start may be a cover or a list of names, so its middle counts too. */
    private static String sampleOf(String text) {
        int middle = text.length() / 2;
        return middle <= SAMPLE_LENGTH
                ? text
                : text.substring(0, SAMPLE_LENGTH) + ' ' + text.substring(middle, middle + SAMPLE_LENGTH);
    }

    /** A class of its own, so that the model is loaded only when a document declares no language. */
    private static final class Detectors {
        /** The model knows more, but each rare language would be one more that a common one could be taken for. */
        private static final Model MODEL =
                Model.detectOnly(Set.of(("ar bg bn ca cs da de el en es et eu fa fi fr ga gl he hi hr"
                                + " hu hy id it ja ko lt lv ne nl no pl pt ro ru sk sl sr sv ta te th tr uk vi zh")
                        .split(" ", -1)));

        /** A detector serves one thread at a time, and costs more to make than to use. */
        private static final Queue<LangIdV3> IDLE = new ConcurrentLinkedQueue<>();

        static Optional<String> detect(String text) {
            LangIdV3 detector = Optional.ofNullable(IDLE.poll()).orElseGet(() -> new LangIdV3(MODEL));
            DetectedLanguage found = detector.classify(text, true);
            Optional<String> language =
                    found.getConfidence() >= MIN_CONFIDENCE ? Optional.of(found.getLangCode()) : Optional.empty();
            IDLE.add(detector);
            return language;
        }
    }
}
