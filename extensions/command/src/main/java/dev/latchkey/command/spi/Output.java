package dev.latchkey.command.spi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.latchkey.search.Hit;
import java.io.PrintWriter;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;

/** Writes a command's results. Text from documents never reaches the terminal as a control sequence. */
public final class Output {
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    private final PrintWriter out;
    private final boolean styled;

    Output(CommandLine command) {
        this.out = command.getOut();
        this.styled = command.getColorScheme().ansi().enabled();
    }

    public static String printable(String text) {
        return CONTROLS.matcher(text).replaceAll(" ");
    }

    public void line(String text) {
        out.println(printable(text));
    }

    public void heading(String text) {
        out.println(on() + printable(text) + off());
    }

    public void hit(Hit hit) {
        line("  " + hit.title() + (hit.secure() ? " [secure]" : "") + (hit.truncated() ? " [indexed in part]" : ""));
        line("    " + hit.location() + copiesOf(hit));
        hit.whyNoText().ifPresent(why -> line("    [no text: " + why + "]"));
        if (!hit.snippet().parts().isEmpty()) {
            out.println("    " + hit.snippet().format(Output::printable, on(), off()));
        }
    }

    private static String copiesOf(Hit hit) {
        return hit.copies() == 0 ? "" : " (and " + hit.copies() + (hit.copies() == 1 ? " copy)" : " copies)");
    }

    public void json(Object value) throws JsonProcessingException {
        out.println(JsonMapper.builder()
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .build()
                .writeValueAsString(value));
    }

    private String on() {
        return styled ? Ansi.Style.bold.on() : "";
    }

    private String off() {
        return styled ? Ansi.Style.reset.on() : "";
    }
}
