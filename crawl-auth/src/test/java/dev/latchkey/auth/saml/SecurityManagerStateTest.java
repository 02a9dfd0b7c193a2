package dev.latchkey.auth.saml;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.latchkey.access.Principal;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecurityManagerStateTest {
    @ParameterizedTest
    @ValueSource(strings = {"CORP\\banned", "banned@corp.example.com", "banned"})
    void aGroupsNameIsSentWholeAndWithoutADomain(String name) throws IOException {
        VisitorForAdaptor visitor = new VisitorForAdaptor(Principal.user("ann"), List.of(Principal.group(name)));

        JsonNode group = new ObjectMapper()
                .readTree(SecurityManagerState.of(visitor, Instant.EPOCH))
                .at("/pviCredentials/groups/0");

        assertThat(group.get("name").asText()).isEqualTo(name);
        assertThat(group.has("domain")).isFalse();
    }
}
