package dev.latchkey.access;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ConnectorGroupsTest {
    private static final Optional<String> WIKI = Optional.of("wiki");
    private static final Identity ANN = Identity.user("ann").possiblyInGroups(List.of(Principal.group("hr")));
    private static final Acl FOLDER = Acl.builder()
            .permitGroups("hr")
            .inheritance(Inheritance.CHILD_OVERRIDES)
            .build();

    private final AclGraph graph = new AclGraph(url -> Optional.of(FOLDER));
    private final AclEvaluator evaluator =
            graph.evaluatorFor(new ResolvedIdentity(ANN, Map.of("wiki", ANN.inGroups("hr"))), 10);

    @Test
    void aSharedParentIsDecidedWithTheGroupsOfEachDocumentsConnector() {
        Acl child = Acl.builder().inheritFrom("test://docs/folder").build();

        assertThat(evaluator.decide(graph.add(() -> child, WIKI))).isEqualTo(Decision.PERMIT);
        assertThat(evaluator.decide(graph.add(() -> child))).isEqualTo(Decision.DENY);
        assertThat(evaluator.decide(graph.add(() -> child, Optional.of("crm")))).isEqualTo(Decision.DENY);
        assertThat(evaluator.forConnector(WIKI).decide(child)).isEqualTo(Decision.PERMIT);
        assertThat(evaluator.decide(child)).isEqualTo(Decision.DENY);
    }

    @Test
    void searchersWhoDifferOnlyInAConnectorsGroupsShareNoEvaluator() {
        assertThat(graph.evaluatorFor(ANN, 10).forConnector(WIKI).decide(FOLDER))
                .isEqualTo(Decision.DENY);
    }
}
