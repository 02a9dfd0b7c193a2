package dev.latchkey.command;

import static dev.latchkey.command.Result.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import dev.latchkey.document.Section;
import dev.latchkey.lucene.LuceneIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PassagesCommandTest {
    private static final String HANDBOOK = "https://intranet.example.com/handbook.pdf";
    private static final String CASES = "https://hr.example.com/cases";
    private static final String LEAVE = "Parental leave lasts 26 weeks.";
    private static final String CASE = "Dana has appealed against the refusal of her parental leave.";

    @TempDir
    Path folder;

    @BeforeEach
    void fillTheFolder() {
        try (Appliance writer =
                Appliance.builder().index(LuceneIndex.open(folder)).build()) {
            writer.put(
                    Document.builder(HANDBOOK, Access.PUBLIC)
                            .title("Handbook")
                            .mediaType("application/pdf")
                            .text(
                                    LEAVE,
                                    List.of(new Section(
                                            0,
                                            LEAVE.length(),
                                            List.of("Families"),
                                            Optional.of(Section.Place.page(3)))))
                            .build(),
                    Document.builder(CASES, Acl.builder().permitGroups("hr").build())
                            .title("Cases")
                            .text(CASE)
                            .build());
        }
    }

    @Test
    void printsEachPassageUnderItsCitation() {
        assertThat(run("passages", "How long is parental leave?", "--data", folder)
                        .out()
                        .lines())
                .containsExactly("1 passage", "  Handbook > Families", "    " + HANDBOOK + "#page=3", "    | " + LEAVE);
    }

    @Test
    void quotesASecureDocumentOnlyToThoseWhoMayReadIt() {
        assertThat(run("passages", "appealed", "--data", folder, "--user", "ann", "--group", "hr")
                        .out())
                .contains("Cases [secure]", CASE);
        assertThat(run("passages", "appealed", "--data", folder, "--user", "bob")
                        .out()
                        .lines())
                .containsExactly("0 passages");
    }

    @Test
    void printsJsonForAQuestionThatStartsWithAMinus() throws IOException {
        JsonNode printed = run(
                        "passages", "-appealed leave", "--data", folder, "--user", "ann", "--group", "hr", "--json")
                .json();

        assertThat(printed).isEqualTo(new ObjectMapper().readTree("""
                {"passages": [{"url": "https://intranet.example.com/handbook.pdf",
                               "link": "https://intranet.example.com/handbook.pdf#page=3",
                               "title": "Handbook", "heading": "Families", "page": 3,
                               "text": "Parental leave lasts 26 weeks."}]}"""));
    }

    @Test
    void keepsToTheLimitAndRefusesOneOutOfRange() {
        Result one = run("passages", "leave", "--data", folder, "--user", "ann", "--group", "hr", "--limit", 1);
        Result tooMany = run("passages", "leave", "--data", folder, "--limit", 101);

        assertThat(one.out().lines()).startsWith("1 passage");
        assertThat(tooMany.status()).isEqualTo(2);
        assertThat(tooMany.err()).contains("from 0 to 100");
    }
}
