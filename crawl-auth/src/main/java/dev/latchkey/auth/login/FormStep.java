package dev.latchkey.auth.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.auth.internal.Page;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.Request;
import org.jsoup.Connection.KeyVal;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.FormElement;

/** One form of a login, and what is typed into it. */
record FormStep(List<FormField> fields) {
    private static final String SUBMIT = "input[type=submit], button:not([type=button]):not([type=reset])";

    boolean asksForPassword() {
        return fields.stream().anyMatch(field -> field.kind() == FormField.Kind.PASSWORD);
    }

    /** Whether its form can be told from others by its fields. */
    boolean isRecognisable() {
        return fields.stream().anyMatch(field -> field.kind() != FormField.Kind.OTHER);
    }

    Optional<FormElement> formOn(Page page) {
        return page.forms().stream()
                .filter(form -> fields.stream()
                        .filter(field -> field.kind() != FormField.Kind.OTHER)
                        .allMatch(field -> form.elements().eachAttr("name").contains(field.name())))
                .findFirst();
    }

    static HttpUrl actionOf(FormElement form, Page page) {
        return form.attr("action").isBlank()
                ? page.url()
                : Objects.requireNonNullElse(HttpUrl.parse(form.absUrl("action")), page.url());
    }

    /** What a browser sends when Enter is pressed in the filled form. */
    Request.Builder submit(FormElement form, Page page, String user, String password) throws IOException {
        FormBody.Builder body = new FormBody.Builder(charsetOf(page));
        // A form's elements leave out its buttons, and in a table its descendants leave out its inputs.
        List<Element> buttons = Stream.concat(form.select(SUBMIT).stream(), form.elements().stream())
                .filter(control -> control.is(SUBMIT))
                .toList();
        for (KeyVal given : form.formData()) {
            if (!isTyped(given.key())
                    && buttons.stream().noneMatch(button -> button.attr("name").equals(given.key()))) {
                body.add(given.key(), given.value());
            }
        }
        buttons.stream()
                .limit(1)
                .filter(button -> button.hasAttr("name") && !isTyped(button.attr("name")))
                .forEach(button -> body.add(button.attr("name"), button.attr("value")));
        for (FormField field : fields) {
            body.add(field.name(), field.valueFor(user, password).reveal());
        }
        return request(form, actionOf(form, page), body.build());
    }

    /** A password is posted whatever the form says, as a query ends up in logs. */
    private Request.Builder request(FormElement form, HttpUrl action, FormBody body) {
        if (asksForPassword() || form.attr("method").equalsIgnoreCase("post")) {
            return new Request.Builder().url(action).post(body);
        }
        HttpUrl.Builder url = action.newBuilder().query(null);
        for (int index = 0; index < body.size(); index++) {
            url.addEncodedQueryParameter(body.encodedName(index), body.encodedValue(index));
        }
        return new Request.Builder().url(url.build());
    }

    private boolean isTyped(String name) {
        return fields.stream().anyMatch(field -> field.name().equals(name));
    }

    private static Charset charsetOf(Page page) {
        return Optional.ofNullable(page.headers().get("Content-Type"))
                .map(MediaType::parse)
                .map(MediaType::charset)
                .orElse(UTF_8);
    }
}
