package dev.latchkey.opensearch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Inheritance;
import dev.latchkey.lucene.internal.AclBytes;
import dev.latchkey.opensearch.SimulatedCluster.Reply;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusedDocumentsTest extends SimulatorFixture {
    private static final Reply UNREADABLE = Reply.error(400, "mapper_parsing_exception", "no");
    private static final Url BAD = Url.of(SITE + "bad");
    private static final Acl FOLDER = Acl.builder()
            .denyGroups("temps")
            .inheritance(Inheritance.PARENT_OVERRIDES)
            .build();

    private OpenSearchIndex index;

    @BeforeEach
    void putAnEarlierVersion() throws IOException {
        index = openImpatient();
        index.put(page("bad"));
        index.commit();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mapper_parsing_exception", "illegal_argument_exception"})
    void costsItselfAndItsEarlierVersionAlone(String type) throws IOException {
        refuseContent(Reply.error(400, type, "no"));

        index.put(page("bad"));
        index.put(page("good"));
        index.commit();

        assertThat(index.get(Url.of(SITE + "good"))).isPresent();
        assertThat(index.get(BAD)).isEmpty();
        assertThat(stored().isClosed()).isTrue();
        assertThat(cluster.events).endsWith("refresh", "epoch");
    }

    @Test
    void itsAclStillGovernsWhatInheritsFromIt() throws IOException {
        refuseContent(UNREADABLE);

        index.put(page("bad").toBuilder().access(FOLDER).build());
        index.commit();

        assertThat(index.get(BAD)).isEmpty();
        assertThat(stored().holds()).isEqualTo(UrlRecord.Holds.PARENT);
        assertThat(stored().access()).contains(Reference.toNode(AclBytes.encode(FOLDER)));
    }

    @Test
    void keepsItsStampAndGivesWayToALaterVersion() throws IOException {
        refuseContent(UNREADABLE);
        index.at(2).put(page("bad"));
        index.commit();
        cluster.recover();

        index.at(1).put(page("bad"));
        assertThat(index.get(BAD)).isEmpty();
        index.at(3).put(page("bad"));
        assertThat(index.get(BAD)).isPresent();
    }

    @Test
    void doesNotHideALaterVersionFromAnotherWriter() throws IOException {
        OpenSearchIndex other = openImpatient();
        AtomicBoolean overtaken = new AtomicBoolean();
        refuseContent(UNREADABLE);
        cluster.fault = request -> {
            if (request.body().contains("HIDDEN") && !overtaken.getAndSet(true)) {
                cluster.recover();
                other.at(2).put(page("bad"));
                other.commit();
            }
            return Optional.empty();
        };

        index.at(1).put(page("bad"));
        index.commit();

        assertThat(overtaken).isTrue();
        assertThat(index.get(BAD)).isPresent();
    }

    @ParameterizedTest
    @CsvSource({"403, cluster_block_exception", "403, security_exception", "400, index_closed_exception"})
    void aFaultOfTheIndexIsNotBlamedOnADocument(int status, String type) throws IOException {
        refuseContent(Reply.error(status, type, "no"));
        index.put(page("bad"));

        assertThatIOException().isThrownBy(index::commit).withMessageContaining(type);
        assertThat(stored().isDocument()).isTrue();
    }

    @Test
    void aRefusedAclFailsTheCommit() throws IOException {
        cluster.itemFault = url -> Optional.of(UNREADABLE);
        index.putAcl(BAD, FOLDER);

        assertThatIOException().isThrownBy(index::commit).withMessageContaining(BAD.toString());
    }

    @Test
    void aRefusedRemovalFailsTheCommit() throws IOException {
        cluster.itemFault = url -> Optional.of(UNREADABLE);
        index.at(1).remove(BAD);

        assertThatIOException().isThrownBy(index::commit).withMessageContaining(BAD.toString());
    }

    private void refuseContent(Reply refusal) {
        cluster.contentFault = url -> Optional.of(refusal).filter(any -> url.equals(BAD.toString()));
    }

    private UrlRecord stored() {
        return UrlRecord.of(cluster.recordOf(BAD.toString()));
    }
}
