package dev.latchkey.serve.internal.gsa;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.search.SearchRequest.Content;
import dev.latchkey.serve.internal.web.Call;
import dev.latchkey.serve.internal.web.Parameters;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The parameters that all of the protocol's requests share. A value that cannot be read counts as absent, as it does on the GSA. */
final class GsaParameters {
    private static final int FORM_BYTES = 32 << 10;

    private GsaParameters() {}

    /** The protocol's default is Latin-1, and today's clients send UTF-8 unannounced. Real text is never valid as both. */
    static Parameters of(Call call) throws IOException {
        Stream<Parameters.Field> posted =
                call.method().equals("POST") ? call.form(FORM_BYTES).fields().stream() : Stream.of();
        Parameters all = new Parameters(
                Stream.concat(posted, call.query().fields().stream()).toList(), UTF_8);
        boolean isUtf8 = all.fields().stream()
                .allMatch(field -> all.decode(field.value()).indexOf('\uFFFD') < 0);
        return all.readAs(charset(all, "ie").orElse(isUtf8 ? UTF_8 : ISO_8859_1));
    }

    static Charset outputCharset(Parameters parameters) {
        return charset(parameters, "oe").orElse(UTF_8);
    }

    static Content access(Parameters parameters) {
        return switch (parameters.text("access").strip().toLowerCase(Locale.ROOT)) {
            case "s" -> Content.SECURE;
            case "a" -> Content.ALL;
            default -> Content.PUBLIC;
        };
    }

    static boolean wantsJson(Parameters parameters) {
        return parameters.text("output").equals("json");
    }

    /** Metadata's names and values are escaped twice, so that they can hold the operators. */
    static String unescapeAgain(Parameters parameters, String text) {
        return parameters.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"));
    }

    private static Optional<Charset> charset(Parameters parameters, String name) {
        return parameters
                .get(name)
                .filter(given -> given.matches("\\p{Alnum}[\\w.:+-]*") && Charset.isSupported(given))
                .map(Charset::forName)
                .filter(Charset::canEncode);
    }
}
