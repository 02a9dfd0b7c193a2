package dev.latchkey.sharepoint;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;

/** A site, list, folder or item of the simulated site collection. */
final class Thing {
    enum Kind {
        WEB,
        LIST,
        LIBRARY,
        FOLDER,
        ITEM
    }

    /** What the newest version is. */
    enum State {
        PUBLISHED,
        MINOR,
        CHECKED_OUT,
        PENDING
    }

    final Kind kind;
    final UUID guid;
    final List<Thing> children = new ArrayList<>();
    final Map<String, String> attachments = new TreeMap<>();

    /** An item gets another when it moves to another list. */
    int id;

    Thing parent;
    String name;

    /** The permission level of each user or group; null while it inherits. */
    Map<Integer, String> assignments;

    boolean hidden;
    boolean noCrawl;
    boolean ownItemsOnly;
    boolean discussion;
    boolean catalog;
    boolean siteAssets;

    /** How many lookup and person columns a list has, with those that SharePoint adds. */
    int lookups = 3;

    /** A list's further columns of text. In each, an item has the column's name and its own text. */
    List<String> columns = List.of();

    /** How many characters an item has in a column that is not indexed. */
    int bulk;

    String author = "admin";
    String text = "";
    String publishedText = "";
    State state = State.PUBLISHED;
    int major;
    int edits;

    Thing(Kind kind, int id, Thing parent, String name) {
        this.kind = kind;
        this.id = id;
        this.guid = new UUID(0, id);
        this.parent = parent;
        this.name = name;
    }

    String path() {
        return parent == null ? name : parent.path() + '/' + name;
    }

    boolean isList() {
        return kind == Kind.LIST || kind == Kind.LIBRARY;
    }

    boolean isRow() {
        return kind == Kind.FOLDER || kind == Kind.ITEM;
    }

    boolean isFile() {
        return kind == Kind.ITEM && list().kind == Kind.LIBRARY;
    }

    Thing list() {
        return isList() ? this : parent.list();
    }

    Thing web() {
        return kind == Kind.WEB ? this : parent.web();
    }

    Map<Integer, String> effectiveAssignments() {
        return assignments != null ? assignments : parent.effectiveAssignments();
    }

    String pathOfAttachment(String file) {
        return list().path() + "/Attachments/" + id + '/' + file;
    }

    /** This and all that is below it. */
    List<Thing> tree() {
        List<Thing> all = new ArrayList<>(List.of(this));
        children.forEach(child -> all.addAll(child.tree()));
        return all;
    }
}
