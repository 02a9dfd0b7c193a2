package dev.latchkey.benchmark;

import dev.latchkey.Appliance;
import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.document.Document;
import java.util.Iterator;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Documents of about 40 words, at random in the lowest folders of a {@link FolderTree}. Each call gives the same ones. */
record SmallDocuments(FolderTree tree, int count) {
    Stream<FolderTree.Folder> folders() {
        return new Random(2).ints(count, 0, tree.lowest().size()).mapToObj(tree.lowest()::get);
    }

    /** Each inherits from its folder. */
    void putSecure(Appliance appliance) {
        appliance.update(changes -> {
            tree.all().forEach(folder -> changes.putAcl(folder.url(), folder.acl()));
            forEach(folder -> Acl.builder().inheritFrom(folder).build(), changes::put);
        });
    }

    void forEachPublic(Consumer<Document> visitor) {
        forEach(folder -> Access.PUBLIC, visitor);
    }

    private void forEach(Function<String, Access> accessIn, Consumer<Document> visitor) {
        Words words = new Words(3);
        Iterator<FolderTree.Folder> folders = folders().iterator();
        for (int number = 0; number < count; number++) {
            String folder = folders.next().url();
            visitor.accept(Document.builder(folder + number, accessIn.apply(folder))
                    .language("en")
                    .title(words.next(4))
                    .text(words.next(20 + number % 41))
                    .build());
        }
    }
}
