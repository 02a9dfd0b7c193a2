package dev.latchkey.domino;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.access.Acl;
import dev.latchkey.domino.Form.Use;
import dev.latchkey.source.Change;
import dev.latchkey.source.Change.Rejected.Restriction;
import dev.latchkey.source.Emitter;
import dev.latchkey.source.Item;
import dev.latchkey.url.Url;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads documents by their IDs, emits each with its attachments, and notes the outcome in the inventory. */
record Documents(Api api, Endpoint endpoint, Mapping mapping, Readership readership, Inventory inventory, Emitter out) {
    /** A document's attachments by name, and the items of both. A document that is left out has neither. */
    private record Reading(List<String> attachments, List<Item> items) {
        static final Reading LEFT_OUT = new Reading(List.of(), List.of());
    }

    /**
     * Emits a document as it is now, or its deletion. One that may exist but cannot be read is closed to all, since its readers may have
     * changed.
     */
    void refresh(String unid) throws IOException {
        Reading reading;
        try {
            reading = read(unid);
        } catch (ReplyException | IllegalArgumentException e) {
            if (isGone(unid)) {
                withoutDelay(() -> replace(unid, Reading.LEFT_OUT));
                inventory.noteGone(unid);
            } else {
                close(unid, String.valueOf(e.getMessage()));
            }
            return;
        }
        replace(unid, reading);
    }

    /** No status proves a deletion: a missing scope is a 404 too, and HCL's description names none for a missing document. */
    private boolean isGone(String unid) throws IOException {
        try {
            return api.existing(Set.of(unid)).isEmpty();
        } catch (ReplyException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            // This ends the pass if the whole scope is refused, and not just this document.
            api.describe();
            return false;
        }
    }

    private void replace(String unid, Reading reading) throws IOException {
        if (reading.items().isEmpty()) {
            out.delete(endpoint.urlOf(unid));
        }
        for (String name : inventory.attachmentsOf(unid)) {
            if (!reading.attachments().contains(name)) {
                withoutDelay(() -> out.delete(endpoint.urlOf(unid, name)));
            }
        }
        inventory.noteRead(unid, reading.attachments());
        for (Item item : reading.items()) {
            out.emit(item);
        }
    }

    /** The inventory may forget only what is deleted, and a deletion that waits behind a throttled body would be dropped. */
    private void withoutDelay(Emitter.Listing<IOException> deletions) throws IOException {
        out.withOpenBodies(1, deletions);
    }

    /** The attachments inherit the closing. They are rejected only so that a full pass keeps them. */
    private void close(String unid, String cause) throws IOException {
        out.emit(new Change.Rejected(Url.parse(endpoint.urlOf(unid)), Optional.empty(), Restriction.OWN, cause));
        for (String name : inventory.attachmentsOf(unid)) {
            out.reject(endpoint.urlOf(unid, name), "its document cannot be read");
        }
        inventory.noteUnread(unid);
    }

    private Reading read(String unid) throws IOException {
        Note note = api.raw(unid);
        Optional<Form> form = mapping.formOf(note);
        if (form.isEmpty()) {
            return Reading.LEFT_OUT;
        }
        Acl acl = readership.aclOf(note, form.get());
        List<String> names = api.attachmentNames(unid);
        List<Item> items = new ArrayList<>(List.of(document(note, form.get(), acl)));
        for (String name : names) {
            items.add(attachment(note, name, acl));
        }
        return new Reading(names, items);
    }

    private Item document(Note note, Form form, Acl acl) {
        Item.Builder item = start(endpoint.urlOf(note.unid()), acl, note)
                .version(note.version() + ' ' + form)
                .title(String.join(" ", textsOf(note, form, Use.TITLE)))
                .metadata("Form", form.name());
        for (String name : form.items(Use.METADATA)) {
            note.texts(name).forEach(value -> item.metadata(name, value));
        }
        String text = String.join("\n", textsOf(note, form, Use.TEXT));
        List<String> richText =
                form.items(Use.RICH_TEXT).stream().filter(note::has).toList();
        return richText.isEmpty()
                ? item.text(text).build()
                : item.body("text/plain; charset=utf-8", () -> openText(note, text, richText))
                        .build();
    }

    private Item attachment(Note note, String name, Acl ofDocument) {
        Acl acl = Readership.ofAttachment(ofDocument, endpoint.urlOf(note.unid()));
        return start(endpoint.urlOf(note.unid(), name), acl, note)
                .version(note.version())
                .title(name)
                .body("", () -> openAttachment(note, name))
                .build();
    }

    private Item.Builder start(String url, Acl acl, Note note) {
        Item.Builder item = Item.builder(url, acl);
        note.modified().ifPresent(item::date);
        mapping.displayUrlOf(note.unid()).ifPresent(item::displayUrl);
        return item;
    }

    private InputStream openText(Note note, String text, List<String> richText) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.write(text.getBytes(UTF_8));
        for (String item : richText) {
            all.write('\n');
            all.write(api.richText(note.unid(), item));
        }
        checkUnchanged(note);
        return new ByteArrayInputStream(all.toByteArray());
    }

    private InputStream openAttachment(Note note, String name) throws IOException {
        InputStream bytes = api.attachment(note.unid(), name);
        try {
            checkUnchanged(note);
            return bytes;
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    /** Content comes in later requests than the readers, and a new text must not be shown to the readers of the old one. */
    private void checkUnchanged(Note note) throws IOException {
        if (!api.raw(note.unid()).version().equals(note.version())) {
            throw new IOException("the document changed while it was being read");
        }
    }

    private static List<String> textsOf(Note note, Form form, Use use) {
        return form.items(use).stream()
                .flatMap(item -> note.texts(item).stream())
                .toList();
    }
}
