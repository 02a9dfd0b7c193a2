package dev.latchkey.lucene.model;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.auth.AuthzRules;
import dev.latchkey.auth.PolicyAcls;
import dev.latchkey.authz.AuthzRule;
import dev.latchkey.authz.AuthzTable;
import dev.latchkey.document.Document;
import dev.latchkey.document.Hyperlink;
import dev.latchkey.index.IndexSink;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws documents, ACLs, groups, tables and people from pools that are small enough for them to meet often. */
final class RandomWorld {
    static final List<String> WORDS = List.of("amber", "ambit", "ample", "birch", "birth", "cedar", "cider");

    private static final List<String> HOSTS = List.of("a.example.com", "b.example.com", "myexample.com");
    private static final List<String> FOLDERS = List.of("/x/", "/de/");
    private static final List<String> ENDINGS = List.of("f", "g", "h", "k");
    private static final List<String> DEPARTMENTS = List.of("hr", "it", "ops");
    private static final List<String> USERS =
            List.of("ann", "Ann", "corp\\ann", "ann@corp.example.com", "ann@corp.other.com", "CORP\\bob", "bob@corp");
    private static final List<String> GROUPS = List.of("red", "green", "blue", "corp\\gold", "pink");

    final NaiveModel model = new NaiveModel();

    private final Random random;
    private long day;

    RandomWorld(long seed) {
        this.random = new Random(seed);
    }

    /** Makes one change to both the index and the model. */
    void change(IndexSink index) throws IOException {
        String url = documentUrl();
        switch (random.nextInt(14)) {
            case 0 -> {
                index.remove(Url.of(url));
                model.remove(url);
            }
            case 1 -> {
                index.hide(Url.of(url));
                model.hide(url);
            }
            case 2, 3, 4 -> {
                String target = parentUrl();
                Acl acl = acl();
                index.putAcl(Url.of(target), acl);
                model.putAcl(target, acl);
            }
            case 5 -> {
                String target = parentUrl();
                index.removeAcl(Url.of(target));
                model.removeAcl(target);
            }
            case 6 -> {
                Principal group = Principal.group(pick(GROUPS));
                Set<Principal> members = entries(3);
                index.putGroup(group, members);
                model.groups.put(group, members);
            }
            default -> {
                Document document = document(url);
                index.put(document);
                model.put(document);
            }
        }
    }

    /** Gives the model a new table, and returns the same for the product. */
    AuthzTable table() {
        model.rows.clear();
        model.policies.clear();
        Stream.generate(() -> pick(HOSTS) + (random.nextBoolean() ? "/" : pick(FOLDERS)))
                .limit(3)
                .forEach(prefix -> model.policies.put(
                        prefix,
                        Acl.builder()
                                .permit(entries(4))
                                .permitGroups("red")
                                .deny(entries(1))
                                .build()));
        if (random.nextBoolean()) {
            model.rows.add(new NaiveModel.Row("/", NaiveModel.Rule.ACL));
        }
        for (int left = random.nextInt(5); left > 0; left--) {
            String pattern = pick(List.of("/", "/", "/", "/x/", "example.com/", "b.example.com/"));
            model.rows.add(new NaiveModel.Row(pattern, pick(List.of(NaiveModel.Rule.values()))));
        }
        AuthzTable.Builder table = AuthzTable.builder();
        model.rows.forEach(row -> table.add(row.pattern(), rule(row.rule()), Duration.ofMinutes(1)));
        return table.build();
    }

    Identity identity() {
        if (random.nextInt(8) == 0) {
            return Identity.anonymous();
        }
        return Identity.of(Principal.user(pick(USERS)).inNamespace(namespace()))
                .inGroups(Stream.generate(() -> Principal.group(pick(GROUPS)))
                        .limit(random.nextInt(3))
                        .toList());
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private AuthzRule rule(NaiveModel.Rule rule) {
        PolicyAcls.Builder policies = PolicyAcls.builder();
        model.policies.forEach((prefix, acl) -> policies.add("http://" + prefix, acl));
        return switch (rule) {
            case ACL -> AuthzRule.perUrlAcl();
            case ACL_TO_CONFIRM -> AuthzRules.confirmedLater(AuthzRule.perUrlAcl());
            case DENY_ALL -> AuthzRules.deny();
            case POLICY -> policies.build();
            case CACHE -> AuthzRules.cache(Duration.ofDays(1));
            case OUTSIDE ->
                (identity, batch) -> batch.stream()
                        .collect(Collectors.toMap(
                                document -> document.url(),
                                document -> NaiveModel.outsideAnswer(identity, document.url())));
            case FLAKY -> AuthzRule.oneByOne("flaky", RandomWorld::flakyAnswer);
        };
    }

    private static Decision flakyAnswer(Identity identity, String url) throws IOException {
        if (NaiveModel.flakyFailsOn(url)) {
            throw new IOException("down");
        }
        return NaiveModel.outsideAnswer(identity, url);
    }

    /** No two have the same date, so that sorting by date gives one order. */
    private Document document(String url) {
        Access access = random.nextInt(10) < 6 ? acl() : pick(List.of(Access.PUBLIC, Access.SECURE));
        Document.Builder document = Document.builder(url, access)
                .title("00")
                .language(pick(List.of("de", "en")))
                .links(Stream.generate(() -> new Hyperlink(Url.of(documentUrl()), ""))
                        .limit(random.nextInt(8))
                        .toList())
                .date(Instant.ofEpochSecond(86_400 * ++day))
                .noArchive(random.nextInt(8) == 0);
        return (switch (random.nextInt(8)) {
                    case 0, 1 -> document.text("amber birch").metadata("dept", "all");
                    case 2, 3, 4 -> variant(document);
                    default ->
                        document.text(pick(WORDS) + " " + pick(WORDS) + " " + pick(WORDS) + pick(ENDINGS))
                                .metadata("dept", pick(DEPARTMENTS));
                })
                .build();
    }

    /** Mostly it names an indexed document and takes its access, and often it takes its text but for the last word. */
    private Document.Builder variant(Document.Builder document) {
        String canonical = documentUrl();
        String start = "amber birch";
        if (!model.documents.isEmpty() && random.nextInt(5) > 0) {
            Document named = pick(List.copyOf(model.documents.values()));
            canonical = named.url().toString();
            start = random.nextInt(4) == 0
                    ? start
                    : named.text().substring(0, named.text().lastIndexOf(' '));
            if (random.nextInt(4) > 0) {
                document.access(named.access());
            }
        }
        return document.canonicalUrl(Optional.of(Url.of(canonical)))
                .text(start + " " + pick(WORDS) + pick(ENDINGS))
                .metadata("dept", pick(DEPARTMENTS));
    }

    private Acl acl() {
        Acl.Builder acl =
                Acl.builder().permit(entries(5)).deny(entries(1)).inheritance(pick(List.of(Inheritance.values())));
        return (random.nextBoolean() ? acl.inheritFrom(parentUrl()) : acl).build();
    }

    private Set<Principal> entries(int most) {
        return Stream.generate(() -> random.nextBoolean()
                        ? Principal.user(pick(USERS)).inNamespace(namespace())
                        : Principal.group(pick(GROUPS)))
                .limit(random.nextInt(most + 1))
                .map(entry -> random.nextInt(3) == 0 ? entry.ignoringCase() : entry)
                .collect(Collectors.toSet());
    }

    private String namespace() {
        return random.nextInt(6) == 0 ? "wiki" : Principal.DEFAULT_NAMESPACE;
    }

    private String parentUrl() {
        return random.nextInt(3) == 0 ? documentUrl() : "http://" + pick(HOSTS) + pick(FOLDERS);
    }

    private String documentUrl() {
        return "http://" + pick(HOSTS) + pick(FOLDERS) + random.nextInt(6);
    }
}
