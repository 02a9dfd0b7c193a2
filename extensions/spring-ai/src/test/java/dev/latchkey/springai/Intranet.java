package dev.latchkey.springai;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import java.util.List;
import java.util.Optional;

/** Three documents, of which only the group hr may read one. */
final class Intranet {
    static final String HANDBOOK = "https://intranet.example.com/handbook.pdf";
    static final String CASES = "https://hr.example.com/cases";
    static final String LEAVE = "Parental leave lasts 26 weeks.";
    static final String CASE = "Dana has appealed against the refusal of her parental leave.";
    static final Identity ANN = Identity.user("ann").inGroups("hr");
    static final Identity BOB = Identity.user("bob");

    private Intranet() {}

    static Appliance putInto(Appliance appliance) {
        appliance.put(
                Document.builder(HANDBOOK, Access.PUBLIC)
                        .title("Handbook")
                        .mediaType("application/pdf")
                        .text(
                                LEAVE,
                                List.of(new Section(
                                        0, LEAVE.length(), List.of("Families"), Optional.of(Section.Place.page(3)))))
                        .build(),
                Document.builder(CASES, Acl.builder().permitGroups("hr").build())
                        .title("Cases")
                        .text(CASE)
                        .build(),
                Document.builder("https://intranet.example.com/canteen", Access.PUBLIC)
                        .title("Canteen")
                        .text("Soup and salad are served at noon.")
                        .build());
        return appliance;
    }

    /** Adds five more on parental leave, each longer than the last. */
    static void putNotesInto(Appliance appliance) {
        for (int note = 1; note <= 5; note++) {
            appliance.put(Document.builder("https://intranet.example.com/notes/" + note, Access.PUBLIC)
                    .text("A note on parental leave." + " It goes on.".repeat(note))
                    .build());
        }
    }
}
