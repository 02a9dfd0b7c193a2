package dev.latchkey.crawl.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import org.junit.jupiter.api.Test;

class CommonReadersTest {
    private static final Acl HR = Acl.builder().permitGroups("hr").build();

    @Test
    void theRestrictionCountsInEitherOrder() {
        assertThat(CommonReaders.of(Access.PUBLIC, Access.SECURE)).isEqualTo(Access.SECURE);
        assertThat(CommonReaders.of(Access.SECURE, Access.PUBLIC)).isEqualTo(Access.SECURE);
        assertThat(CommonReaders.of(Access.SECURE, HR)).isEqualTo(HR);
        assertThat(CommonReaders.of(HR, Access.SECURE)).isEqualTo(HR);
    }

    @Test
    void twoAclsPermitWhomBothDoAndDenyWhomEitherDoes() {
        Acl one = Acl.builder().permitGroups("hr", "sales").denyUsers("pat").build();
        Acl other = Acl.builder().permitGroups("hr", "legal").denyUsers("sam").build();

        assertThat(CommonReaders.of(one, other))
                .isEqualTo(
                        Acl.builder().permitGroups("hr").denyUsers("pat", "sam").build());
    }

    @Test
    void aclsWithDifferentParentsPermitNobody() {
        Acl child =
                Acl.builder().permitGroups("hr").inheritFrom("docs://files/hr/").build();

        assertThat(CommonReaders.of(HR, child)).isEqualTo(Acl.nobody());
    }
}
