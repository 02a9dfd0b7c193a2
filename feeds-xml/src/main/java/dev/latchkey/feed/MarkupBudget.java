package dev.latchkey.feed;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A feed's bytes, with the limits that Woodstox lacks. It holds a name or a DOCTYPE whole, however long, and keeps every
 * different name until the feed ends.
 */
final class MarkupBudget extends ProxyInputStream {
    private static final long MOST_TAG_BYTES = 10_000_000;
    private static final long MOST_NAME_CHARACTERS = 1_000_000;
    private static final int CHARACTERS_OF_OVERHEAD = 50;

    private final Set<String> names = new HashSet<>();
    private long nameCharacters;
    private long bytesLeft = MOST_TAG_BYTES;

    MarkupBudget(InputStream bytes) {
        super(bytes);
    }

    /** Moves a reader of these bytes to its next event. Long text is many events, and so has no limit. */
    int next(XMLStreamReader xml) throws XMLStreamException {
        bytesLeft = MOST_TAG_BYTES;
        int event = xml.next();
        switch (event) {
            case XMLStreamConstants.START_ELEMENT -> countNamesInTag(xml);
            case XMLStreamConstants.PROCESSING_INSTRUCTION -> count(xml.getPITarget());
            default -> {}
        }
        return event;
    }

    @Override
    protected void afterRead(int count) throws IOException {
        bytesLeft -= Math.max(count, 0);
        if (bytesLeft < 0) {
            throw new IOException("it has a tag or other markup of more than 10 MB");
        }
    }

    private void countNamesInTag(XMLStreamReader xml) throws XMLStreamException {
        count(xml.getLocalName());
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            count(xml.getAttributeLocalName(index));
        }
        for (int index = 0; index < xml.getNamespaceCount(); index++) {
            count(xml.getNamespacePrefix(index));
            count(xml.getNamespaceURI(index));
        }
    }

    /** Charges for a name, the first time that it occurs. */
    void count(@Nullable String name) throws XMLStreamException {
        if (name != null && names.add(name)) {
            nameCharacters += CHARACTERS_OF_OVERHEAD + name.length();
        }
        if (nameCharacters > MOST_NAME_CHARACTERS) {
            throw new XMLStreamException("it has more than 1 MB of different XML names");
        }
    }
}
