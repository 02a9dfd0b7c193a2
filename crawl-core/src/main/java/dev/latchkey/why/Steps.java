package dev.latchkey.why;

import dev.latchkey.url.Url;
import java.util.ArrayList;
import java.util.List;

/** Collects the reasoning about one URL. */
final class Steps {
    private final Url url;
    private final List<String> sentences = new ArrayList<>();

    Steps(Url url) {
        this.url = url;
    }

    void add(String sentence) {
        sentences.add(sentence);
    }

    Why end(Why.Cause cause, String sentence) {
        add(sentence);
        return new Why(url.toString(), cause, sentences);
    }
}
