package dev.latchkey.sharepoint;

import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What the index calls something. It is made of IDs, since the change log has no other name for what was deleted, and since a
 * rename then changes no key.
 */
record Key(String url) {
    private static final Pattern WITHIN_LIST = Pattern.compile(".*/lists/[0-9a-f-]{36}");

    /** The list that a document or ACL node belongs to. Outside any list, it is the key of none. */
    static Key listOf(String url) {
        Matcher list = WITHIN_LIST.matcher(url);
        return new Key(list.lookingAt() ? list.group() : url);
    }

    boolean isList() {
        return WITHIN_LIST.matcher(url).matches();
    }

    Key web(UUID id) {
        return new Key(url + "/webs/" + id);
    }

    Key list(UUID id) {
        return new Key(url + "/lists/" + id);
    }

    Key item(int id) {
        return new Key(url + "/items/" + id);
    }

    /** Attachments have no IDs, so they are numbered from one, in the order of their names. */
    Key attachment(int number) {
        return new Key(url + "/attachments/" + number);
    }
}
