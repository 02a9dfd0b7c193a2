package dev.latchkey.auth.saml;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.latchkey.access.Principal;
import java.time.Instant;
import java.util.regex.Pattern;

/** Writes the JSON from which an adaptor takes a visitor's groups. The format has a place for a password, which stays empty. */
final class SecurityManagerState {
    static final String ATTRIBUTE = "SecurityManagerState";

    private static final Pattern SEPARATOR = Pattern.compile("[\\\\/@]");

    private SecurityManagerState() {}

    static String of(VisitorForAdaptor visitor, Instant now) {
        ObjectNode credentials = credentialsOf(visitor);
        ObjectNode state = JsonNodeFactory.instance.objectNode();
        state.put("version", 1).put("timeStamp", now.toEpochMilli());
        // Some releases of the adaptors' library read the first of these, and others the second.
        state.set("pviCredentials", credentials);
        state.putArray("verifiedCredentials").add(credentials);
        state.putObject("basicCredentials").putArray("groups");
        return state.toString();
    }

    private static ObjectNode credentialsOf(VisitorForAdaptor visitor) {
        Principal user = visitor.user();
        ObjectNode credentials = JsonNodeFactory.instance.objectNode();
        putUser(credentials, user).put("name_space", user.namespace());
        ArrayNode groups = credentials.putArray("groups");
        for (Principal group : visitor.groups()) {
            // Given a domain, an adaptor would make banned@CORP of CORP\banned, and some compare only whole names.
            groups.addObject().put("name", group.name()).put("namespace", group.namespace());
        }
        return credentials;
    }

    /** An adaptor joins a user's account and domain, and splits at the first separator. So an account that has one stays whole. */
    private static ObjectNode putUser(ObjectNode object, Principal principal) {
        return principal.domain().isEmpty()
                        || SEPARATOR.matcher(principal.account()).find()
                ? object.put("username", principal.name())
                : object.put("username", principal.account()).put("domain", principal.domain());
    }
}
