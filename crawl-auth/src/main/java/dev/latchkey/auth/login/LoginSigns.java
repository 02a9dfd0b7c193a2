package dev.latchkey.auth.login;

import dev.latchkey.auth.internal.Page;
import java.net.HttpURLConnection;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import okhttp3.HttpUrl;
import org.jsoup.nodes.FormElement;

/** What a login's pages looked like, by which a later answer can be told to be that login again. */
final class LoginSigns {
    private record SeenForm(FormStep step, String action, boolean postsToItself) {
        /** A field named {@code email} is no sign by itself, so a form without the password must also go where it did. */
        boolean isOn(Page page) {
            return step.formOn(page)
                    .filter(form -> step.asksForPassword()
                            || Page.placeOf(FormStep.actionOf(form, page)).equals(action)
                            || (postsToItself && form.attr("action").isBlank()))
                    .isPresent();
        }
    }

    private final Set<String> places = new HashSet<>();
    private final List<SeenForm> forms = new ArrayList<>();

    void addHop(HttpUrl url) {
        places.add(Page.placeOf(url));
    }

    void addForm(FormStep step, FormElement form, Page page) {
        addHop(page.url());
        if (step.isRecognisable()) {
            forms.add(new SeenForm(
                    step,
                    Page.placeOf(FormStep.actionOf(form, page)),
                    form.attr("action").isBlank()));
        }
    }

    /** Whether the login passed through a URL's path. A script such as index.php serves other pages there too. */
    boolean passedThrough(HttpUrl url) {
        return places.contains(Page.placeOf(url));
    }

    boolean showsForm(Page page) {
        return forms.stream().anyMatch(form -> form.isOn(page));
    }

    boolean isLogin(Page page) {
        return page.status() == HttpURLConnection.HTTP_UNAUTHORIZED || showsForm(page);
    }
}
