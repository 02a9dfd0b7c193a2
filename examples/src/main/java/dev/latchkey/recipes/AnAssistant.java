package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.search.Passage;
import java.util.List;

/** Builds an assistant's prompt for two people, who get different passages for one question. */
public final class AnAssistant {
    private AnAssistant() {}

    public static void main(String[] args) {
        // begin
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            Acl forHr = Acl.builder().permitGroups("hr").build();
            appliance.put(
                    Document.builder("https://example.com/handbook", Access.PUBLIC)
                            .title("Handbook")
                            .text("Parental leave lasts 26 weeks.")
                            .build(),
                    Document.builder("https://example.com/plans", forHr)
                            .title("Plans")
                            .text("From July, parental leave is to last 30 weeks.")
                            .build());

            String question = "How long does parental leave last?";
            for (Identity asker : List.of(Identity.user("ann").inGroups("hr"), Identity.user("bob"))) {
                StringBuilder prompt = new StringBuilder("Answer from these sources, and cite them.\n");
                for (Passage passage : appliance.passages(question, asker, 5)) {
                    prompt.append("%s, at %s: %s\n".formatted(passage.title(), passage.link(), passage.text()));
                }
                System.out.println(prompt + question + "\n"); // Send this to your chat model.
            }
        }
        // end
    }
}
