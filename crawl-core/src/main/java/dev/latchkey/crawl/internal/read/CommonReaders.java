package dev.latchkey.crawl.internal.read;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;

/** Finds who may read a document that has two statements of its access. */
public final class CommonReaders {
    private CommonReaders() {}

    /** An ACL outranks a mere "secure", as it does on any page. Two ACLs give one that permits nobody whom either would not. */
    public static Access of(Access one, Access other) {
        if (one instanceof Acl first && other instanceof Acl second) {
            return first.equals(second) ? first : intersection(first, second);
        }
        return one instanceof Acl || other.equals(Access.PUBLIC) ? one : other;
    }

    /** An ACL has one parent, so it cannot say what two with different parents have in common. */
    private static Acl intersection(Acl first, Acl second) {
        if (!first.inheritFrom().equals(second.inheritFrom())) {
            return Acl.nobody();
        }
        Acl.Builder common = Acl.builder()
                .permit(first.permits().stream()
                        .filter(second.permits()::contains)
                        .toList())
                .deny(first.denies())
                .deny(second.denies());
        first.inheritFrom().ifPresent(parent -> common.inheritFrom(parent.toString()));
        if (first.inheritance() == second.inheritance()) {
            common.inheritance(first.inheritance());
        }
        return common.build();
    }
}
