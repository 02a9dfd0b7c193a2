package dev.latchkey.extract;

import dev.latchkey.document.Section;
import java.util.List;

/**
 * The finished text of a file.
 *
 * @param otherSpellings words that can be found but are not shown: the second reading of each {@link LineEndHyphens} break
 */
record FileText(String text, String otherSpellings, List<Section> sections) {}
