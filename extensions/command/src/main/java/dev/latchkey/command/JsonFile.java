package dev.latchkey.command;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads JSON that a user has typed. An unknown key is refused, since what is lost with it could be a restriction. */
final class JsonFile {
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_PROPERTIES)
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_YAML_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private JsonFile() {}

    /** No message quotes the parser, which would quote the file and so perhaps a password. */
    static <J, T> T read(Path file, Class<J> type, String form, Function<@Nullable J, T> meaning) {
        try {
            if (Files.isRegularFile(file) && Files.size(file) == 0) {
                throw new IllegalArgumentException("it is empty");
            }
            return meaning.apply(JSON.readValue(file.toFile(), type));
        } catch (JacksonException e) {
            String cause = e instanceof UnrecognizedPropertyException unknown
                    ? "unknown key \"" + unknown.getPropertyName() + '"'
                    : "not UTF-8 JSON of the form " + form + ", with each key once and each backslash doubled";
            throw new IllegalArgumentException(file + lineOf(e.getLocation()) + ": " + cause);
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    private static String lineOf(@Nullable JsonLocation location) {
        return location == null ? "" : ", line " + location.getLineNr();
    }
}
