package dev.latchkey.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Writes a report's rows so that a spreadsheet shows each text as it was typed. */
final class ReportCsv {
    /** Without it, Excel reads the file in the system's own charset. */
    private static final char BYTE_ORDER_MARK = '\uFEFF';

    /**
     * Where a cell may start with anything but a letter, and so be taken for a formula or a number. In many countries a
     * spreadsheet also starts a cell at a semicolon, whatever the quotation marks say.
     */
    private static final Pattern MISREAD = Pattern.compile("^(?=\\P{L})|(?<=;)(?=[\\s\"]*+[=+@＝＋＠－-])");

    private static final CSVFormat FORMAT = CSVFormat.RFC4180
            .builder()
            .setQuoteMode(QuoteMode.NON_NUMERIC)
            .setHeader("query", "link", "count", "users")
            .get();

    private ReportCsv() {}

    static void write(List<SearchReport.Row> rows, OutputStream out) throws IOException {
        Writer text = new OutputStreamWriter(out, UTF_8);
        text.write(BYTE_ORDER_MARK);
        CSVPrinter csv = FORMAT.print(text);
        for (SearchReport.Row row : rows) {
            csv.printRecord(
                    asText(row.query()),
                    asText(row.link().orElse("")),
                    row.count(),
                    asText(String.join(", ", row.users())));
        }
        csv.flush();
    }

    private static String asText(String cell) {
        return MISREAD.matcher(cell).replaceAll("'");
    }
}
