package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import dev.latchkey.lucene.LuceneIndex;
import java.util.List;

/** Lets a document inherit from its folder, and shows how a nested group gives access to it. */
public final class InheritedAcls {
    private InheritedAcls() {}

    public static void main(String[] args) {
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).build()) {
            // begin
            Acl folder = Acl.builder()
                    .permitGroups("CORP\\hr")
                    .inheritance(Inheritance.CHILD_OVERRIDES)
                    .build();
            Acl file = Acl.builder()
                    .denyUsers("CORP\\pat")
                    .inheritFrom("docs://files/hr/")
                    .build();
            appliance.update(changes -> {
                changes.putAcl("docs://files/hr/", folder);
                changes.put(Document.builder("docs://files/hr/pay", file)
                        .text("Pay scales")
                        .build());
                changes.putGroup(Principal.group("CORP\\hr"), List.of(Principal.group("CORP\\payroll")));
            });

            Identity ann = Identity.user("CORP\\ann").inGroups("CORP\\payroll");
            System.out.println(appliance.explain("docs://files/hr/pay", ann));
            // end
        }
    }
}
