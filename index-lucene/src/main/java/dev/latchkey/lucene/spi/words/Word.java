package dev.latchkey.lucene.spi.words;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A word as it is written in one language, and the terms that stand for it. Nothing may change them.
 *
 * @param hash see {@link Lexicon#hash}
 * @param forms the word as it is written, and the {@linkplain #derived derived forms} that it has by itself
 * @param suggestion its term among the {@link SuggestedWords}, if it has one
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared as a record.
record Word(
        char[] letters,
        Language language,
        int hash,
        BytesRef stem,
        List<BytesRef> forms,
        @Nullable BytesRef suggestion) {
    static Word of(char[] letters, Language language, int hash) {
        String written = new String(letters);
        String stem = language.stemOf(written);
        List<BytesRef> forms = new ArrayList<>();
        if (!WordCursor.isUnspaced(written.codePointAt(0))) {
            forms.add(new BytesRef(Folding.fold(written)));
            Folding.spelledOut(written).ifPresent(other -> forms.add(new BytesRef(derived(language.stemOf(other)))));
            WordCursor.nameBeforePluses(written)
                    .ifPresent(name -> forms.add(new BytesRef(derived(language.stemOf(name)))));
            language.partsOf(stem).forEach(part -> forms.add(new BytesRef(derived(part))));
        }
        BytesRef stemTerm = shared(new BytesRef(stem), forms);
        BytesRef suggestion = SuggestedWords.termFor(written);
        return new Word(
                letters,
                language,
                hash,
                stemTerm,
                List.copyOf(forms),
                suggestion == null ? null : shared(suggestion, forms));
    }

    /** The form by which a document is found for a stem that it does not have as a word of its own. No word starts as it does. */
    static String derived(String stem) {
        return '~' + stem;
    }

    boolean isAt(char[] text, int start, int end) {
        return Arrays.equals(letters, 0, letters.length, text, start, end);
    }

    /** Most words are their own stem and suggestion, and then need only one copy. */
    private static BytesRef shared(BytesRef term, List<BytesRef> forms) {
        return !forms.isEmpty() && forms.get(0).equals(term) ? forms.get(0) : term;
    }
}
