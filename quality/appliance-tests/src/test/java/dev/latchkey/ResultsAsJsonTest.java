package dev.latchkey;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.query.Facet;
import dev.latchkey.search.SearchRequest;
import java.io.IOException;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ResultsAsJsonTest {
    private static final Identity ANN = Identity.user("ann").inGroups("hr");
    private static final String URL = "https://example.com/leave";

    private final JsonMapper jackson2 = new JsonMapper();
    private final tools.jackson.databind.json.JsonMapper jackson3 = new tools.jackson.databind.json.JsonMapper();

    @AutoClose
    private final Appliance appliance =
            Appliance.builder().index(LuceneIndex.inMemory()).build();

    @BeforeEach
    void stock() {
        appliance.put(
                Document.builder(
                                URL,
                                Acl.builder()
                                        .permitGroups("hr")
                                        .denyUsers("pat")
                                        .build())
                        .title("Leave")
                        .text("Parental leave lasts <26> weeks.")
                        .date(Instant.parse("2026-01-02T03:04:05Z"))
                        .metadata("Dept", "People")
                        .build(),
                Document.builder("https://example.com/other", Access.PUBLIC)
                        .text("Do not leave the door open for anyone.")
                        .build());
    }

    @Test
    void resultsHoldTheHitsAndNothingOfTheSearcherOrTheAcl() throws IOException {
        JsonNode json = writtenByBoth(
                appliance.search(SearchRequest.of("leave").limit(1).withFacets(Facet.metadata("dept")), ANN));

        assertThat(json.at("/hits/0/date").asText()).isEqualTo("2026-01-02T03:04:05Z");
        assertThat(json.at("/hits/0/snippetHtml").asText()).isEqualTo("Parental <b>leave</b> lasts &lt;26&gt; weeks.");
        assertThat(json.at("/hits/0/metadata/dept/0").asText()).isEqualTo("People");
        assertThat(json.at("/facets/meta:dept")).hasToString("[{\"value\":\"People\",\"documents\":1}]");
        assertThat(json.get("total").isNull()).isTrue();
        assertThat(json.get("nextOffset").asInt()).isEqualTo(1);
        assertThat(json.toString()).doesNotContainPattern("\\b(ann|hr|pat)\\b");
    }

    @Test
    void passagesAndCachedCopiesAreWrittenToo() throws IOException {
        assertThat(writtenByBoth(appliance.passages("How long is parental leave?", ANN, 1))
                        .at("/0/link")
                        .asText())
                .isEqualTo(URL);
        assertThat(writtenByBoth(appliance.cachedCopy(URL, ANN).orElseThrow())
                        .get("title")
                        .asText())
                .isEqualTo("Leave");
    }

    private JsonNode writtenByBoth(Object result) throws IOException {
        JsonNode json = jackson2.readTree(jackson2.writeValueAsString(result));
        assertThat(jackson2.readTree(jackson3.writeValueAsString(result))).isEqualTo(json);
        return json;
    }
}
