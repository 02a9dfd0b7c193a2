package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.access.Identity;
import dev.latchkey.lucene.LuceneIndex;
import dev.latchkey.report.SearchReport;
import dev.latchkey.report.SearchReports;

/** Counts what people search for, and lists what they do not find. */
public final class ReportSearches {
    private ReportSearches() {}

    public static void main(String[] args) {
        // begin
        SearchReports reports = SearchReports.create();
        try (Appliance appliance =
                Appliance.builder().index(LuceneIndex.inMemory()).audit(reports).build()) {
            appliance.search("Car park", Identity.user("ann"));
            appliance.search("car park", Identity.user("bob"));
        }
        for (SearchReport.Row row : reports.ofLastDays(7).queriesWithoutHit().rows()) {
            System.out.println(row.count() + " " + row.query());
        }
        // end
    }
}
