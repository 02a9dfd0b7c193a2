package dev.latchkey.cmis;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The AtomPub binding of CMIS 1.0 and 1.1: XML, with each service found by a link or a template. */
record AtomBinding(
        RepositoryInfo info,
        String objectTemplate,
        String queryUrl,
        Address changeLog,
        Optional<Address> types,
        Wire wire)
        implements Binding {
    private static final String APP = "http://www.w3.org/2007/app";
    private static final String ATOM = "http://www.w3.org/2005/Atom";
    private static final String CMIS = "http://docs.oasis-open.org/ns/cmis/core/200908/";
    private static final String REST = "http://docs.oasis-open.org/ns/cmis/restatom/200908/";
    private static final String CHANGES = "http://docs.oasis-open.org/ns/cmis/link/200908/changes";
    private static final String TYPES = "http://docs.oasis-open.org/ns/cmis/link/200908/typedescendants";
    private static final int MOST_PAGES_OF_VERSIONS = 100;

    static Binding of(byte[] serviceDocument, String repositoryId, Wire wire) throws IOException {
        List<String> ids = new ArrayList<>();
        for (Xml workspace : root(serviceDocument, "service").all(APP, "workspace")) {
            for (Xml repository : workspace.all(REST, "repositoryInfo")) {
                String id = repository.textOf(CMIS, "repositoryId");
                if (id.equals(repositoryId)) {
                    Address changeLog = new Address(link(workspace, CHANGES).orElse(""));
                    return new AtomBinding(
                            infoOf(repository),
                            objectTemplateOf(workspace),
                            queryUrlOf(workspace),
                            changeLog,
                            link(workspace, TYPES).map(Address::new),
                            wire);
                }
                ids.add(id);
            }
        }
        throw new IllegalArgumentException("There is no repository " + repositoryId + ", only " + ids);
    }

    @Override
    public Binding over(Wire other) {
        return new AtomBinding(info, objectTemplate, queryUrl, changeLog, types, other);
    }

    /** Posts it, since a server need not have the template for queries. */
    @Override
    public Rows query(String statement, int skip, int most) throws IOException {
        String query = """
                <?xml version="1.0" encoding="UTF-8"?>
                <query xmlns="%s">
                  <statement>%s</statement>
                  <searchAllVersions>false</searchAllVersions>
                  <maxItems>%s</maxItems>
                  <skipCount>%s</skipCount>
                </query>
                """.formatted(CMIS, Xml.escape(statement), most, skip);
        Xml feed = root(wire.post(queryUrl, "application/cmisquery+xml", query), "feed");
        return new Rows(propertiesOfEach(feed), link(feed, "next").isPresent());
    }

    @Override
    public Events changes(String token, int most) throws IOException {
        Xml feed = root(
                wire.get(changeLog
                        .with("changeLogToken", token)
                        .with("maxItems", most)
                        .url()),
                "feed");
        List<Event> events = new ArrayList<>();
        for (Xml entry : feed.all(ATOM, "entry")) {
            Xml event = objectIn(entry);
            events.add(new Event(event.textOf(CMIS, "changeEventInfo", "changeType"), propertiesOf(event)));
        }
        Optional<Address> next = link(feed, "next").map(Address::new);
        String nextToken =
                next.flatMap(address -> address.parameter("changeLogToken")).orElse("");
        return new Events(events, next.isPresent(), nextToken);
    }

    @Override
    public CmisObject object(String id) throws IOException {
        String url = objectTemplate
                .replace("{id}", Address.encode(id))
                .replace("{filter}", "*")
                .replaceAll("\\{include(ACL|PolicyIds|AllowableActions)}", "true")
                .replaceAll("\\{\\w+}", "");
        Xml entry = root(wire.get(url), "entry");
        Xml object = objectIn(entry);
        return new CmisObject(
                propertiesOf(object),
                exactAclOf(object),
                entry.first(ATOM, "content")
                        .map(content -> content.attribute("src"))
                        .filter(source -> !source.isEmpty() && allows(object, "canGetContentStream")),
                link(entry, "version-history").filter(versions -> allows(object, "canGetAllVersions")));
    }

    @Override
    public List<Properties> versions(String url) throws IOException {
        List<Properties> versions = new ArrayList<>();
        Optional<String> next = Optional.of(
                new Address(url).with("filter", Properties.OF_A_VERSION).url());
        for (int pages = 0; next.isPresent(); pages++) {
            if (pages == MOST_PAGES_OF_VERSIONS) {
                throw new ReplyException("has more than " + MOST_PAGES_OF_VERSIONS + " pages of versions");
            }
            Xml feed = root(wire.get(next.get()), "feed");
            versions.addAll(propertiesOfEach(feed));
            next = link(feed, "next");
        }
        return versions;
    }

    @Override
    public List<DocumentType> documentTypes() throws IOException {
        if (types.isEmpty()) {
            return List.of();
        }
        return typesIn(root(
                wire.get(types.get()
                        .with("typeId", "cmis:document")
                        .with("depth", -1)
                        .url()),
                "feed"));
    }

    private static List<DocumentType> typesIn(Xml feed) {
        List<DocumentType> found = new ArrayList<>();
        for (Xml entry : feed.all(ATOM, "entry")) {
            List<DocumentType> children = entry.all(REST, "children").stream()
                    .flatMap(nested -> nested.all(ATOM, "feed").stream())
                    .flatMap(nested -> typesIn(nested).stream())
                    .toList();
            entry.first(REST, "type")
                    .ifPresent(type -> found.add(new DocumentType(
                            type.textOf(CMIS, "queryName"),
                            type.isTrue(CMIS, "queryable"),
                            !List.of("false", "0").contains(type.textOf(CMIS, "includedInSupertypeQuery")),
                            children)));
        }
        return found;
    }

    private static RepositoryInfo infoOf(Xml repository) {
        return new RepositoryInfo(
                repository.textOf(CMIS, "vendorName") + ' ' + repository.textOf(CMIS, "productName"),
                repository.textOf(CMIS, "rootFolderId"),
                repository.textOf(CMIS, "capabilities", "capabilityQuery"),
                repository.textOf(CMIS, "capabilities", "capabilityACL"),
                repository.textOf(CMIS, "capabilities", "capabilityChanges"),
                repository.textOf(CMIS, "latestChangeLogToken"),
                !List.of("false", "0").contains(repository.textOf(CMIS, "changesIncomplete")),
                repository.texts(CMIS, "changesOnType"),
                repository.all(CMIS, "aclCapability", "mapping").stream()
                        .filter(mapping -> mapping.textOf(CMIS, "key").equals(RepositoryInfo.VIEW_CONTENT))
                        .flatMap(mapping -> mapping.texts(CMIS, "permission").stream())
                        .toList(),
                repository.textOf(CMIS, "principalAnyone"),
                repository.textOf(CMIS, "principalAnonymous"));
    }

    private static String objectTemplateOf(Xml workspace) throws ReplyException {
        return workspace.all(REST, "uritemplate").stream()
                .filter(template -> template.textOf(REST, "type").equals("objectbyid"))
                .map(template -> template.textOf(REST, "template"))
                .findFirst()
                .orElseThrow(() -> new ReplyException("lacks the template objectbyid"));
    }

    private static String queryUrlOf(Xml workspace) {
        return workspace.all(APP, "collection").stream()
                .filter(collection -> collection.textOf(REST, "collectionType").equals("query"))
                .map(collection -> collection.attribute("href"))
                .findFirst()
                .orElse("");
    }

    private static Optional<List<CmisObject.Grant>> exactAclOf(Xml object) {
        if (!object.isTrue(CMIS, "exactACL")
                || !object.all(CMIS, "policyIds", "id").isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(object.all(CMIS, "acl", "permission").stream()
                .map(entry -> new CmisObject.Grant(
                        entry.textOf(CMIS, "principal", "principalId"), entry.texts(CMIS, "permission")))
                .toList());
    }

    private static boolean allows(Xml object, String action) {
        return object.isTrue(CMIS, "allowableActions", action);
    }

    private static List<Properties> propertiesOfEach(Xml feed) throws ReplyException {
        List<Properties> each = new ArrayList<>();
        for (Xml entry : feed.all(ATOM, "entry")) {
            each.add(propertiesOf(objectIn(entry)));
        }
        return each;
    }

    private static Properties propertiesOf(Xml object) throws ReplyException {
        Map<String, List<String>> values = new HashMap<>();
        for (Xml properties : object.all(CMIS, "properties")) {
            for (Xml property : properties.children(CMIS)) {
                // A query's results may name a property by its query name alone.
                String id = property.attribute("propertyDefinitionId");
                values.put(id.isEmpty() ? property.attribute("queryName") : id, valuesOf(property));
            }
        }
        return Properties.of(values);
    }

    private static List<String> valuesOf(Xml property) {
        boolean isBoolean = property.name().equals("propertyBoolean");
        return property.all(CMIS, "value").stream()
                .map(value -> isBoolean ? String.valueOf(value.isTrue(CMIS)) : value.text())
                .toList();
    }

    private static Xml objectIn(Xml entry) throws ReplyException {
        return entry.first(REST, "object").orElseThrow(() -> new ReplyException("has an entry without an object"));
    }

    private static Optional<String> link(Xml parent, String relation) {
        return parent.all(ATOM, "link").stream()
                .filter(link -> link.attribute("rel").equals(relation))
                .map(link -> link.attribute("href"))
                .findFirst();
    }

    /** A login page in XHTML must not pass for an empty feed. */
    private static Xml root(byte[] reply, String name) throws IOException {
        Xml root = Xml.parse(reply);
        if (!root.name().equals(name)) {
            throw new ReplyException("is no AtomPub " + name);
        }
        return root;
    }
}
