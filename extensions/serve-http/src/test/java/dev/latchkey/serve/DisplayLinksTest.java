package dev.latchkey.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Identity;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.serve.internal.web.DocumentLinks;
import dev.latchkey.url.Url;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DisplayLinksTest {
    @ParameterizedTest
    @CsvSource({
        "https://cms.example.com/app#/doc/42, https://cms.example.com/app#/doc/42",
        "cms://open/app#/doc/42, http://example.com/a"
    })
    void aLinkLeadsToTheDisplayUrlWithItsFragmentIfThatIsOnTheWeb(String displayUrl, String link) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            appliance.put(Document.builder("http://example.com/a", Access.PUBLIC)
                    .text("pay")
                    .displayUrl(Optional.of(Url.ofLink(displayUrl)))
                    .build());

            assertThat(DocumentLinks.to(
                            appliance.search("pay", Identity.anonymous()).hits().get(0)))
                    .contains(link);
        }
    }
}
