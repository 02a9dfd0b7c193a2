package dev.latchkey.lucene.model;

import static dev.latchkey.access.Decision.DENY;
import static dev.latchkey.access.Decision.INDETERMINATE;
import static dev.latchkey.access.Decision.PERMIT;

import dev.latchkey.access.Access;
import dev.latchkey.access.Acl;
import dev.latchkey.access.Decision;
import dev.latchkey.access.Identity;
import dev.latchkey.access.Inheritance;
import dev.latchkey.access.Principal;
import dev.latchkey.document.Document;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Who may read what, worked out from scratch for each question, with none of the product's logic. */
final class NaiveModel {
    enum Rule {
        ACL,
        ACL_TO_CONFIRM,
        DENY_ALL,
        POLICY,
        CACHE,
        OUTSIDE,
        FLAKY
    }

    /** The pattern is {@code /}, a domain with a slash, or a folder between slashes. */
    record Row(String pattern, Rule rule) {}

    /** The verdict is instant if no rule outside the index had a part in it. */
    record Verdict(Decision decision, boolean instant, boolean failed) {}

    private static final List<Decision> PDI = List.of(PERMIT, DENY, INDETERMINATE);

    /** For each type, rows are the parent's P, D, I and columns the child's, as in Google's manual. */
    private static final Map<Inheritance, String> TABLES = Map.of(
            Inheritance.CHILD_OVERRIDES, "PDP PDD PDI",
            Inheritance.PARENT_OVERRIDES, "PPP DDD PDI",
            Inheritance.AND_BOTH_PERMIT, "PDD DDD DDD");

    final Map<String, Document> documents = new TreeMap<>();
    final Map<Principal, Set<Principal>> groups = new HashMap<>();
    final List<Row> rows = new ArrayList<>();

    /** Its keys are a host with a slash, and perhaps a folder. */
    final Map<String, Acl> policies = new HashMap<>();

    private final Map<String, Acl> given = new HashMap<>();
    private final Set<String> hidden = new HashSet<>();
    private final Set<String> cameAsPublic = new HashSet<>();

    void put(Document document) {
        String url = document.url().toString();
        documents.put(url, document);
        hidden.remove(url);
        cameAsPublic.remove(url);
        if (document.access() == Access.PUBLIC) {
            cameAsPublic.add(url);
        }
        if (document.access() instanceof Acl) {
            given.remove(url);
        } else if (given.containsKey(url)) {
            setAccess(url, given.get(url));
        }
    }

    void remove(String url) {
        documents.remove(url);
        hidden.remove(url);
    }

    void hide(String url) {
        if (documents.remove(url) != null) {
            hidden.add(url);
        }
    }

    void putAcl(String url, Acl acl) {
        given.put(url, acl);
        setAccess(url, acl);
    }

    void removeAcl(String url) {
        if (given.remove(url) != null) {
            setAccess(url, cameAsPublic.contains(url) ? Access.PUBLIC : Access.SECURE);
        }
    }

    /** What the rules outside the index answer: arbitrary, but always the same. */
    static Decision outsideAnswer(Identity identity, String url) {
        return PDI.get(Math.floorMod((identity.principal().orElseThrow().name() + url).hashCode() / 7, 3));
    }

    static boolean flakyFailsOn(String url) {
        return url.hashCode() % 4 == 0;
    }

    Verdict verdict(String url, Identity identity) {
        if (documents.get(url).access() == Access.PUBLIC) {
            return new Verdict(PERMIT, true, false);
        }
        if (identity.isAnonymous()) {
            return new Verdict(DENY, true, false);
        }
        Set<Principal> held = principalsOf(identity);
        boolean instant = true;
        for (Row row : rows) {
            String host = URI.create(url).getHost() + "/";
            boolean isFolder = row.pattern().startsWith("/");
            if (!(isFolder ? URI.create(url).getPath().contains(row.pattern()) : host.endsWith(row.pattern()))) {
                continue;
            }
            instant &= row.rule().compareTo(Rule.CACHE) < 0;
            if (row.rule() == Rule.FLAKY && flakyFailsOn(url)) {
                return new Verdict(INDETERMINATE, false, true);
            }
            Decision decision = switch (row.rule()) {
                case ACL -> byAcl(url, held);
                case ACL_TO_CONFIRM -> byAcl(url, held) == DENY ? DENY : INDETERMINATE;
                case DENY_ALL -> DENY;
                case POLICY -> byPolicy(url, held);
                case CACHE -> INDETERMINATE;
                case OUTSIDE, FLAKY -> outsideAnswer(identity, url);
            };
            if (decision == DENY || (decision == PERMIT && (isFolder || ("." + host).endsWith("." + row.pattern())))) {
                return new Verdict(decision, instant, false);
            }
        }
        return new Verdict(INDETERMINATE, instant, false);
    }

    /** Whether it is public, or the table starts with the ACLs for every URL and they permit it. */
    boolean isShownByAclsAlone(Document document, Identity identity) {
        return document.access() == Access.PUBLIC
                || (!identity.isAnonymous()
                        && !rows.isEmpty()
                        && rows.get(0).equals(new Row("/", Rule.ACL))
                        && byAcl(document.url().toString(), principalsOf(identity)) == PERMIT);
    }

    private void setAccess(String url, Access access) {
        documents.computeIfPresent(
                url, (key, document) -> document.toBuilder().access(access).build());
    }

    private Set<Principal> principalsOf(Identity identity) {
        Set<Principal> held = new HashSet<>(identity.groups());
        held.add(identity.principal().orElseThrow());
        for (int before = 0; before < held.size(); ) {
            before = held.size();
            groups.forEach((group, members) -> {
                if (matchesAny(members, held)) {
                    held.add(group);
                }
            });
        }
        return held;
    }

    private Decision byPolicy(String url, Set<Principal> held) {
        return policies.keySet().stream()
                .filter(prefix -> url.startsWith("http://" + prefix))
                .reduce((one, other) -> one.length() > other.length() ? one : other)
                .map(prefix -> alone(policies.get(prefix), held) == PERMIT ? PERMIT : DENY)
                .orElse(INDETERMINATE);
    }

    private Decision byAcl(String url, Set<Principal> held) {
        Acl acl = aclAt(url);
        if (acl == null || acl.equals(Acl.builder().build())) {
            return INDETERMINATE;
        }
        Decision result = alone(acl, held);
        for (int depth = 0; acl.inheritFrom().isPresent(); depth++) {
            acl = aclAt(acl.inheritFrom().get().toString());
            if (acl == null || acl.inheritance() == Inheritance.LEAF_NODE || depth > 100) {
                return INDETERMINATE;
            }
            char combined =
                    TABLES.get(acl.inheritance()).charAt(4 * PDI.indexOf(alone(acl, held)) + PDI.indexOf(result));
            result = PDI.get("PDI".indexOf(combined));
        }
        return result == PERMIT ? PERMIT : DENY;
    }

    private Acl aclAt(String url) {
        if (documents.containsKey(url)) {
            return documents.get(url).access() instanceof Acl acl ? acl : null;
        }
        return given.getOrDefault(url, hidden.contains(url) ? Acl.nobody() : null);
    }

    private static Decision alone(Acl acl, Set<Principal> held) {
        if (matchesAny(acl.denies(), held)) {
            return DENY;
        }
        return matchesAny(acl.permits(), held) ? PERMIT : INDETERMINATE;
    }

    private static boolean matchesAny(Set<Principal> entries, Set<Principal> held) {
        return entries.stream().anyMatch(entry -> held.stream().anyMatch(holder -> matches(entry, holder)));
    }

    private static boolean matches(Principal entry, Principal holder) {
        String[] wanted = parts(entry, entry.caseSensitive());
        String[] actual = parts(holder, entry.caseSensitive());
        boolean sameDomain = (wanted[1].contains(".") && actual[1].contains("."))
                ? wanted[1].equals(actual[1])
                : wanted[1].split("\\.", -1)[0].equals(actual[1].split("\\.", -1)[0]);
        return entry.scope() == holder.scope()
                && wanted[0].equals(actual[0])
                && sameDomain
                && wanted[2].equals(actual[2]);
    }

    /** The namespace, the domain and the account. */
    private static String[] parts(Principal principal, boolean keepCase) {
        String[] address = principal.name().split("@", -1);
        String name = address.length == 2 ? address[1] + "\\" + address[0] : principal.name();
        String all = principal.namespace() + "\\" + (name.contains("\\") ? name : "\\" + name);
        return (keepCase ? all : all.toLowerCase(Locale.ROOT)).split("\\\\", -1);
    }
}
