package dev.latchkey.cmis;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The browser binding of CMIS 1.1: JSON, with the service named by a parameter. */
record BrowserBinding(RepositoryInfo info, Address repository, Address root, Wire wire) implements Binding {
    private static final ObjectMapper JSON = new ObjectMapper();

    static Binding of(byte[] serviceDocument, String repositoryId, Wire wire) throws IOException {
        JsonNode all = parse(serviceDocument);
        JsonNode repository = all.path(repositoryId);
        if (!repository.has("repositoryUrl")) {
            List<String> ids = all.findValuesAsText("repositoryId");
            throw new IllegalArgumentException("There is no repository " + repositoryId + ", only " + ids);
        }
        return new BrowserBinding(
                infoOf(repository),
                new Address(text(repository, "/repositoryUrl")),
                new Address(text(repository, "/rootFolderUrl")),
                wire);
    }

    @Override
    public Binding over(Wire other) {
        return new BrowserBinding(info, repository, root, other);
    }

    @Override
    public Rows query(String statement, int skip, int most) throws IOException {
        JsonNode page = get(repository
                .with("cmisselector", "query")
                .with("q", statement)
                .with("searchAllVersions", false)
                .with("skipCount", skip)
                .with("maxItems", most));
        return new Rows(
                propertiesOfEach(page.path("results")),
                page.path("hasMoreItems").asBoolean());
    }

    @Override
    public Events changes(String token, int most) throws IOException {
        JsonNode page = get(repository
                .with("cmisselector", "contentChanges")
                .with("changeLogToken", token)
                .with("maxItems", most));
        List<Event> events = new ArrayList<>();
        for (JsonNode event : list(page.path("objects"))) {
            events.add(new Event(text(event, "/changeEventInfo/changeType"), propertiesOf(event)));
        }
        return new Events(events, page.path("hasMoreItems").asBoolean(), text(page, "/changeLogToken"));
    }

    @Override
    public CmisObject object(String id) throws IOException {
        Address address = root.with("objectId", id);
        JsonNode object = get(address.with("cmisselector", "object")
                .with("filter", "*")
                .with("includeACL", true)
                .with("includePolicyIds", true)
                .with("includeAllowableActions", true));
        Properties properties = propertiesOf(object);
        // Some servers allow the action on a document that has no content.
        boolean hasContent = !properties.text("cmis:contentStreamMimeType").isEmpty()
                || !properties.text("cmis:contentStreamLength").matches("0?");
        JsonNode actions = object.path("allowableActions");
        return new CmisObject(
                properties,
                exactAclOf(object),
                Optional.of(address.with("cmisselector", "content").url())
                        .filter(url -> hasContent
                                && actions.path("canGetContentStream").asBoolean()),
                Optional.of(address.with("cmisselector", "versions").url())
                        .filter(url -> actions.path("canGetAllVersions").asBoolean()));
    }

    @Override
    public List<Properties> versions(String url) throws IOException {
        return propertiesOfEach(get(new Address(url).with("filter", Properties.OF_A_VERSION)));
    }

    @Override
    public List<DocumentType> documentTypes() throws IOException {
        return typesIn(list(get(repository
                .with("cmisselector", "typeDescendants")
                .with("typeId", "cmis:document")
                .with("depth", -1))));
    }

    private static List<DocumentType> typesIn(JsonNode trees) {
        return trees.valueStream()
                .map(tree -> new DocumentType(
                        text(tree, "/type/queryName"),
                        tree.at("/type/queryable").asBoolean(),
                        tree.at("/type/includedInSupertypeQuery").asBoolean(true),
                        typesIn(tree.path("children"))))
                .toList();
    }

    private JsonNode get(Address address) throws IOException {
        return parse(wire.get(address.url()));
    }

    private static RepositoryInfo infoOf(JsonNode repository) {
        return new RepositoryInfo(
                text(repository, "/vendorName") + ' ' + text(repository, "/productName"),
                text(repository, "/rootFolderId"),
                text(repository, "/capabilities/capabilityQuery"),
                text(repository, "/capabilities/capabilityACL"),
                text(repository, "/capabilities/capabilityChanges"),
                text(repository, "/latestChangeLogToken"),
                repository.path("changesIncomplete").asBoolean(true),
                texts(repository.path("changesOnType")),
                repository
                        .at("/aclCapabilities/permissionMapping")
                        .valueStream()
                        .filter(mapping -> text(mapping, "/key").equals(RepositoryInfo.VIEW_CONTENT))
                        .flatMap(mapping -> texts(mapping.path("permission")).stream())
                        .toList(),
                text(repository, "/principalIdAnyone"),
                text(repository, "/principalIdAnonymous"));
    }

    private static Optional<List<CmisObject.Grant>> exactAclOf(JsonNode object) {
        boolean isExact = object.path("exactACL").asBoolean()
                && object.at("/acl/isExact").asBoolean(true)
                && object.at("/policyIds/ids").isEmpty();
        if (!isExact) {
            return Optional.empty();
        }
        return Optional.of(object.at("/acl/aces")
                .valueStream()
                .map(entry ->
                        new CmisObject.Grant(text(entry, "/principal/principalId"), texts(entry.path("permissions"))))
                .toList());
    }

    private static List<Properties> propertiesOfEach(JsonNode objects) throws ReplyException {
        List<Properties> each = new ArrayList<>();
        for (JsonNode object : list(objects)) {
            each.add(propertiesOf(object));
        }
        return each;
    }

    /** The succinct form is not asked for, since it does not tell a date from a number. */
    private static Properties propertiesOf(JsonNode object) throws ReplyException {
        Map<String, List<String>> values = new HashMap<>();
        for (Map.Entry<String, JsonNode> property : object.path("properties").properties()) {
            values.put(property.getKey(), valuesOf(property.getValue()));
        }
        return Properties.of(values);
    }

    private static List<String> valuesOf(JsonNode property) {
        boolean isDate = text(property, "/type").equals("datetime");
        JsonNode values = property.path("value");
        return (values.isArray() ? values.valueStream() : Stream.of(values))
                .filter(value -> value.isValueNode() && !value.isNull())
                .map(value -> isDate && value.isNumber()
                        ? Instant.ofEpochMilli(value.asLong()).toString()
                        : value.asText())
                .toList();
    }

    /** A reply without its list must not pass for an empty repository. */
    private static JsonNode list(JsonNode node) throws ReplyException {
        if (!node.isArray()) {
            throw new ReplyException("lacks the list that was asked for");
        }
        return node;
    }

    private static String text(JsonNode node, String pointer) {
        return node.at(pointer).asText("");
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    private static JsonNode parse(byte[] bytes) throws IOException {
        try {
            return JSON.readTree(bytes);
        } catch (JsonProcessingException e) {
            throw new ReplyException("is not JSON");
        }
    }
}
