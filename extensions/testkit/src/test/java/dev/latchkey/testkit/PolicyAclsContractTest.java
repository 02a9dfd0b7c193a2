package dev.latchkey.testkit;

import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.auth.PolicyAcls;
import java.util.Optional;

class PolicyAclsContractTest implements AuthzRuleContract {
    @Override
    public Setting newSetting() {
        PolicyAcls rule = PolicyAcls.builder()
                .add("https://hr.example.com/", Acl.builder().permitGroups("hr").build())
                .build();
        return new Setting(
                rule,
                "https://hr.example.com/pay",
                Identity.user("ann").inGroups("hr"),
                Identity.user("bob"),
                Optional.empty());
    }
}
