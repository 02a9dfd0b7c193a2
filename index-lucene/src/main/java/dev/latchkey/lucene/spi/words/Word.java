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
 * @param isKeyword whether a host's filters keep it from being stemmed or split into parts
 * @param forms the word as it is written, and the {@linkplain #derived derived forms} that it has by itself
 * @param suggestion its term among the {@link SuggestedWords}, if it has one
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared as a record.
record Word(
        char[] letters,
        Language language,
        int hash,
        boolean isKeyword,
        BytesRef stem,
        List<BytesRef> forms,
        @Nullable BytesRef suggestion) {
    static Word of(char[] letters, Language language, int hash) {
        String written = new String(letters);
        List<FilteredWord> filtered = language.filter(written);
        boolean isKeyword = filtered.get(0).isKeyword();
        String stem = language.stemOf(filtered.get(0));
        List<BytesRef> forms = new ArrayList<>();
        if (!WordCursor.isUnspaced(written.codePointAt(0))) {
            forms.add(new BytesRef(Folding.fold(written)));
            Folding.unaccented(written)
                    .map(language::stemOf)
                    .filter(other -> !isKeyword && !other.equals(stem))
                    .ifPresent(other -> forms.add(new BytesRef(derived(other))));
            Folding.spelledOut(written)
                    .map(other -> derived(isKeyword ? Folding.fold(other) : language.stemOf(other)))
                    .ifPresent(form -> forms.add(new BytesRef(form)));
            WordCursor.nameBeforePluses(written)
                    .ifPresent(name -> forms.add(new BytesRef(derived(language.stemOf(name)))));
            if (!isKeyword) {
                Spellings.lettersAndNumberOf(written)
                        .forEach(part -> forms.add(new BytesRef(derived(language.stemOf(part)))));
                language.partsOf(stem).forEach(part -> forms.add(new BytesRef(derived(part))));
            }
        }
        for (FilteredWord added : filtered.subList(1, filtered.size())) {
            BytesRef form = new BytesRef(derived(language.stemOf(added)));
            if (!forms.contains(form)) {
                forms.add(form);
            }
        }
        BytesRef stemTerm = shared(new BytesRef(stem), forms);
        BytesRef suggestion = SuggestedWords.termFor(written);
        return new Word(
                letters,
                language,
                hash,
                isKeyword,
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
