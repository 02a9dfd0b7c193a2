package dev.latchkey.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.latchkey.fetch.Content;
import dev.latchkey.fetch.FetchRequest;
import dev.latchkey.fetch.FetchResult;
import dev.latchkey.fetch.Fetcher;
import java.io.IOException;
import java.util.Set;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;

class BrokenFetchersTest {
    @Test
    void oneThatTakesAnOutageForADeletionFails() {
        FetcherContract contract =
                contractOf((request, sound) -> sound instanceof Content ? sound : new FetchResult.Gone("no content"));

        assertThatThrownBy(contract::doesNotTakeAnOutageForADeletion).hasMessageContaining("An outage must leave");
    }

    @Test
    void oneThatNeverSaysGoneFails() {
        FetcherContract contract =
                contractOf((request, sound) -> sound instanceof Content ? sound : new FetchResult.Failed("no content"));

        assertThatThrownBy(contract::saysThatADeletedDocumentIsGone)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("Gone");
    }

    @Test
    void oneThatTrustsAnyVersionFails() {
        FetcherContract contract =
                contractOf((request, sound) -> request.lastVersion().isPresent() ? new FetchResult.Unchanged() : sound);

        assertThatThrownBy(contract::neverTakesAChangedDocumentForUnchanged).hasMessageContaining("Unchanged");
    }

    private static FetcherContract contractOf(BiFunction<FetchRequest, FetchResult, FetchResult> fault) {
        return () -> new SiteSource(sound -> new Fetcher() {
            @Override
            public Set<String> schemes() {
                return sound.schemes();
            }

            @Override
            public FetchResult fetch(FetchRequest request) throws IOException {
                return fault.apply(request, sound.fetch(request));
            }

            @Override
            public void close() {
                sound.close();
            }
        });
    }
}
