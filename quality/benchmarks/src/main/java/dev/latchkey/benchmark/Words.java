package dev.latchkey.benchmark;

import java.util.Random;

/** Made-up text in which a word's frequency falls with its rank, as in a language. The same seed gives the same text. */
final class Words {
    private static final int VOCABULARY = 50_000;
    private static final String CONSONANTS = "bdfgkmprtvz";
    private static final String VOWELS = "aou";

    private final Random random;

    Words(long seed) {
        this.random = new Random(seed);
    }

    /** No stemmer changes it, so every index has the same terms. */
    static String ofRank(int rank) {
        StringBuilder word = new StringBuilder();
        for (int rest = rank; rest > 0; rest /= CONSONANTS.length() * VOWELS.length()) {
            word.append(CONSONANTS.charAt(rest % CONSONANTS.length()))
                    .append(VOWELS.charAt(rest / CONSONANTS.length() % VOWELS.length()));
        }
        return word.append('k').toString();
    }

    String next(int words) {
        StringBuilder text = new StringBuilder();
        for (int count = 0; count < words; count++) {
            text.append(count == 0 ? "" : " ").append(ofRank((int) Math.pow(VOCABULARY, random.nextDouble())));
        }
        return text.toString();
    }
}
