package dev.latchkey.sharepoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DraftsTest extends OnASite {
    @Test
    void behindAMinorVersionReadersFindThePublishedOneAndNoWordOfTheDraft() {
        Thing file = site.item(library, "plan.txt", "apples");
        site.edit(file, "layoffs", Thing.State.MINOR);
        sync();

        sightOf(ANN).searching("apples").seesOnly(server.keyOf(file));
        sightOf(ANN).searching("layoffs").seesNothing();

        site.edit(file, "layoffs", Thing.State.PUBLISHED);
        sync();

        sightOf(ANN).searching("layoffs").seesOnly(server.keyOf(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MINOR", "CHECKED_OUT", "PENDING"})
    void aFileThatWasNeverPublishedIsNotEvenDownloaded(Thing.State state) {
        site.edit(site.add(Thing.Kind.ITEM, library, "plan.txt"), "layoffs", state);
        sync();

        assertThat(indexed()).isZero();
        assertThat(server.requests).noneMatch(request -> request.contains("$value"));
    }

    @Test
    void anItemThatAwaitsApprovalHidesWithItsAttachments() {
        Thing item = site.item(list, "Case", "apples");
        item.attachments.putAll(Map.of("a.txt", "pears", "b.txt", "plums"));
        sync();

        site.edit(item, "layoffs", Thing.State.PENDING);
        sync();

        assertFinds(ANN);
    }

    @Test
    void aFileThatBecomesADraftJustBeforeItsDownloadIsNotIndexed() {
        Thing file = site.item(library, "plan.txt", "apples");
        server.before = request -> {
            if (request.contains("File/$value")) {
                site.edit(file, "layoffs", Thing.State.MINOR);
            }
        };

        assertThat(attempt().rejections()).singleElement().asString().contains("changed while it was being read");
        sightOf(ANN).searching("layoffs").seesNothing();

        sync();
        sightOf(ANN).searching("apples").seesOnly(server.keyOf(file));
    }
}
