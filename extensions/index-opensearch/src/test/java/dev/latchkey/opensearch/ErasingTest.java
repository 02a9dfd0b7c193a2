package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.latchkey.index.IndexChange;
import dev.latchkey.index.Part;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ErasingTest extends SimulatorFixture {
    @Test
    void aPutIsRefusedWhereThisProcessErasedUntilAnyProcessAllowsIt() throws IOException {
        OpenSearchIndex here = openPatient();
        OpenSearchIndex there = openPatient();
        here.write(new IndexChange.Erase(url("a")));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> here.put(page("a")))
                .withMessageContaining("erased");
        there.write(new IndexChange.Remove(url("a"), Part.ERASURE));
        there.commit();
        here.put(page("a"));

        assertThat(here.get(url("a"))).contains(page("a"));
    }

    @Test
    void aPutThatAnotherProcesssErasureOvertakesStoresNothing() throws IOException {
        OpenSearchIndex here = openPatient();
        OpenSearchIndex there = openPatient();
        beforeNextWrite(() -> {
            there.write(new IndexChange.Erase(url("a")));
            there.commit();
        });

        here.put(page("a"));
        here.commit();

        assertThat(recordOf("a").isErased()).isTrue();
        assertThat(cluster.fieldsOf(SITE + "a").has(Fields.SOURCE)).isFalse();
    }

    @Test
    void aPurgeGoesOnPastAStepThatTheAccountMayNotTake() {
        OpenSearchIndex index = openPatient();
        cluster.answer("_settings", Reply.error(403, "security_exception", "no permissions"));

        index.purgeErased();

        assertThat(cluster.requests).anyMatch(request -> request.is("_forcemerge"));
    }
}
