package dev.latchkey.extract;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * What the {@link ExtractionRules} say of one document.
 *
 * @param mainText the selector of the elements that hold a page's own text
 * @param boilerplate the selectors of the elements whose text is left out
 * @param charset the charset of a page or text that declares none
 */
record Hints(Optional<String> mainText, List<String> boilerplate, Optional<Charset> charset) {
    static final Hints NONE = new Hints(Optional.empty(), List.of(), Optional.empty());

    static Hints readFrom(DataInputStream in) throws IOException {
        return new Hints(
                readList(in).stream().findFirst(),
                readList(in),
                readList(in).stream().findFirst().map(Charset::forName));
    }

    boolean hasSelectors() {
        return mainText.isPresent() || !boilerplate.isEmpty();
    }

    void writeTo(DataOutputStream out) throws IOException {
        writeList(out, mainText.stream().toList());
        writeList(out, boilerplate);
        writeList(out, charset.map(Charset::name).stream().toList());
    }

    static List<String> readList(DataInputStream in) throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(in.readUTF());
        }
        return texts;
    }

    static void writeList(DataOutputStream out, List<String> texts) throws IOException {
        out.writeInt(texts.size());
        for (String text : texts) {
            out.writeUTF(text);
        }
    }
}
