package dev.latchkey.serve.export;

import java.util.List;

/**
 * What an export gives Latchkey, and what it does not. It names settings, and shows no value that could be a secret.
 *
 * @param imported what carries over
 * @param skipped all else that holds a value, each with the reason
 */
public record ImportReport(List<Entry> imported, List<Entry> skipped) {
    /**
     * One setting.
     *
     * @param item where it is in the export, such as {@code frontend shop/googlematch}
     * @param note what became of it
     */
    public record Entry(String item, String note) {
        @Override
        public String toString() {
            return item + ": " + note;
        }
    }

    /** Copies the lists. */
    public ImportReport {
        imported = List.copyOf(imported);
        skipped = List.copyOf(skipped);
    }
}
