package dev.latchkey.auth.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.auth.internal.Page;
import dev.latchkey.credential.Login;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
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
    private static final String SUBMIT =
            "input[type=submit], input[type=image], button:not([type=button]):not([type=reset])";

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

    /** What a browser sends when the form is filled and its button is pressed. */
    Request.Builder submit(FormElement form, Page page, Login login, String user, String password) throws IOException {
        FormBody.Builder body = new FormBody.Builder(charsetOf(page));
        List<Element> controls = controlsOf(form);
        List<String> buttons = controls.stream()
                .filter(control -> control.is(SUBMIT))
                .map(button -> button.attr("name"))
                .toList();
        for (KeyVal given : form.formData()) {
            if (!isTyped(given.key()) && !buttons.contains(given.key())) {
                body.add(given.key(), given.value());
            }
        }
        if (buttons.stream().noneMatch(this::isTyped)) {
            buttonAmong(controls).filter(button -> button.hasAttr("name")).ifPresent(button -> press(button, body));
        }
        for (FormField field : fields) {
            body.add(field.name(), field.valueFor(login, user, password));
        }
        return request(form, actionOf(form, page), body.build());
    }

    /** In the page's order. A form's elements leave out its buttons, and in a table its descendants leave out its inputs. */
    private static List<Element> controlsOf(FormElement form) {
        Set<Element> own = new HashSet<>(form.elements());
        own.addAll(form.select(SUBMIT));
        return form.root().stream().filter(own::contains).toList();
    }

    /** The first after a typed field, since ASP.NET puts a whole page into one form, with its search box. */
    private Optional<Element> buttonAmong(List<Element> controls) {
        return Stream.concat(controls.stream().dropWhile(control -> !isTyped(control.attr("name"))), controls.stream())
                .filter(control -> control.is(SUBMIT) && !control.hasAttr("disabled"))
                .findFirst();
    }

    private static void press(Element button, FormBody.Builder body) {
        String name = button.attr("name");
        if (button.is("input[type=image]")) {
            body.add(name + ".x", "0").add(name + ".y", "0");
        } else {
            body.add(name, button.attr("value"));
        }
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
