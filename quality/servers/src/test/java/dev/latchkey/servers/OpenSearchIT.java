package dev.latchkey.servers;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.fixture.HybridCases;
import dev.latchkey.index.SearchIndex;
import dev.latchkey.lucene.model.NoTraceProperty;
import dev.latchkey.lucene.model.TrimmingProperty;
import dev.latchkey.opensearch.OpenSearchIndex;
import dev.latchkey.rig.OpenSearchNode;
import dev.latchkey.testkit.SearchIndexContract;
import dev.latchkey.testkit.Sight;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that meets a real node is gathered here, so that one node serves it. */
class OpenSearchIT {
    private static OpenSearchNode node;

    @BeforeAll
    static void startNode(@TempDir Path home) throws Exception {
        node = OpenSearchNode.start(home);
    }

    @AfterAll
    static void stopNode() {
        node.close();
    }

    /** It runs before the nested tests, while the node has no other index to recover. */
    @Test
    void whatWasCommittedSurvivesAKillAndTheSameApplianceGoesOn() throws Exception {
        try (Appliance appliance = new RemoteIndex(node).appliance()) {
            Sight ann = Sight.of(appliance, Identity.user("ann"));
            Acl forStaff = Acl.builder().permitGroups("staff").build();
            appliance.putGroup(Principal.group("staff"), Principal.user("ann"));
            appliance.put(page("kept", forStaff), page("revoked", forStaff), page("removed", Access.PUBLIC));
            appliance.putAcl("test://docs/revoked", Acl.nobody());
            appliance.remove("test://docs/removed");
            ann.seesOnly("test://docs/kept");

            node.kill();
            assertThatExceptionOfType(UncheckedIOException.class).isThrownBy(ann::urls);
            node.restart();

            ann.seesOnly("test://docs/kept");
            appliance.put(page("later", forStaff));
            ann.seesOnly("test://docs/kept", "test://docs/later");
        }
    }

    @Nested
    class Contract implements SearchIndexContract {
        @Override
        public SearchIndex newIndex() {
            return new RemoteIndex(node).open();
        }
    }

    @Nested
    class Trimming {
        @Test
        void everyReadShowsWhatTheModelPermits() throws IOException {
            RemoteIndex remote = new RemoteIndex(node);
            TrimmingProperty property = new TrimmingProperty(1).withVectors();
            for (int restart = 0; restart < 5; restart++) {
                property.check(remote.open(OpenSearchIndex.builder().vectorGraph()), 2, 1);
            }
            property.assertBothOutcomesWereMet();
        }

        @Test
        void hiddenDocumentsLeaveNoTrace() {
            new NoTraceProperty(1, 600).check(new RemoteIndex(node).open(), 8);
        }

        @Test
        void hiddenDocumentsLeaveNoTraceAmongNeighbours() {
            new NoTraceProperty(8, 80).checkWithVectors(new RemoteIndex(node).open(), 2);
        }
    }

    @Nested
    class Hybrid extends HybridCases {
        private final RemoteIndex remote = new RemoteIndex(node);

        @Override
        protected SearchIndex open() {
            return remote.open();
        }
    }

    @Nested
    class Vectors extends OpenSearchVectors {
        Vectors() {
            super(new RemoteIndex(node));
        }
    }

    @Nested
    class Graph extends OpenSearchGraph {
        Graph() {
            super(node);
        }
    }

    @Nested
    class LikeLucene extends OpenSearchComparison {
        LikeLucene() {
            super(new RemoteIndex(node));
        }
    }

    @Nested
    class Sharing extends OpenSearchSharing {
        Sharing() {
            super(new RemoteIndex(node));
        }
    }

    @Nested
    class Limits extends OpenSearchLimits {
        Limits() {
            super(new RemoteIndex(node));
        }
    }

    @Nested
    class Upkeep extends OpenSearchUpkeep {
        Upkeep() {
            super(new RemoteIndex(node));
        }
    }

    @Nested
    class Upgrade extends OpenSearchUpgrade {
        Upgrade() {
            super(new RemoteIndex(node));
        }
    }

    private static Document page(String name, Access access) {
        return Document.builder("test://docs/" + name, access).build();
    }
}
