package dev.latchkey.chromium;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.latchkey.render.RenderException;
import dev.latchkey.render.Renderer;
import dev.latchkey.render.Resources;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeoutException;

/** Renders one page, in a browser context of its own, so that it shares no cookie, storage or cache with another. */
final class Tab {
    private static final String SERIALIZER = readScript("serialize.js");
    private static final int MAX_MARKUP_CHARS = 8_000_000;

    /** No content security policy covers WebRTC. A reload would stop the parser, though it leads nowhere. */
    private static final String BEFORE_THE_PAGE = """
            delete window.RTCPeerConnection;
            delete window.webkitRTCPeerConnection;
            navigation.addEventListener('navigate', event => event.navigationType === 'reload' && event.preventDefault());
            """;

    /** Tall, so that what a page loads only when it is scrolled into view is in view. */
    private static final Map<String, ?> VIEWPORT =
            Map.of("width", 1280, "height", 4000, "deviceScaleFactor", 1, "mobile", false);

    /** What a frame sets off, such as a lazy request, gets so many further rounds of this length. */
    private static final int MAX_FURTHER_ROUNDS = 4;

    private static final Duration FURTHER_ROUND = Duration.ofMillis(500);

    /** After so many tasks in a row the page's clock moves on, though the page has more to do. */
    private static final int MAX_TASKS_WITHOUT_TIME = 1_000;

    /** The extractor judges a meta refresh, by the same rule as on any page. */
    private static final Set<String> BY_SCRIPT = Set.of("scriptInitiated", "anchorClick");

    private final DevTools devTools;
    private final Renderer.Page page;
    private final PageLimits limits;
    private final Interceptor interceptor;
    private long deadline;
    private String session = DevTools.BROWSER;
    private String frame = "";
    private int documents;
    private boolean budgetExpired;
    private Optional<Url> navigation = Optional.empty();

    Tab(DevTools devTools, Renderer.Page page, Resources resources, PageLimits limits) {
        this.devTools = devTools;
        this.page = page;
        this.limits = limits;
        this.interceptor = new Interceptor(page, resources, limits);
        this.deadline = System.nanoTime() + limits.timeout().toNanos();
    }

    /** If it throws, the tab stays open, and the browser is of no further use. */
    Renderer.Result render() throws RenderException, IOException, InterruptedException {
        String context = call("Target.createBrowserContext", Map.of())
                .path("browserContextId")
                .asText();
        open(context);
        load();
        Renderer.Result result = runAndRead();
        devTools.send(DevTools.BROWSER, "Target.disposeBrowserContext", Map.of("browserContextId", context));
        return result;
    }

    private void open(String context) throws RenderException, IOException, InterruptedException {
        // A tab's main frame has the id of its target.
        frame = call("Target.createTarget", Map.of("url", "about:blank", "browserContextId", context))
                .path("targetId")
                .asText();
        session = call("Target.attachToTarget", Map.of("targetId", frame, "flatten", true))
                .path("sessionId")
                .asText();
        call("Fetch.enable", Map.of());
        call("Page.enable", Map.of());
        call("Page.addScriptToEvaluateOnNewDocument", Map.of("source", BEFORE_THE_PAGE));
        call("Emulation.setUserAgentOverride", Map.of("userAgent", page.userAgent()));
        call("Emulation.setDeviceMetricsOverride", VIEWPORT);
    }

    private void load() throws RenderException, IOException, InterruptedException {
        JsonNode loaded = call("Page.navigate", Map.of("url", page.url().toString()));
        if (loaded.has("errorText")) {
            throw new RenderException(
                    "the browser does not load it: " + loaded.path("errorText").asText());
        }
    }

    private Renderer.Result runAndRead() throws RenderException, IOException, InterruptedException {
        runTimers(limits.timerBudget());
        int requestsBefore = -1;
        for (int round = 0; round < MAX_FURTHER_ROUNDS && interceptor.requests() > requestsBefore; round++) {
            requestsBefore = interceptor.requests();
            drawFrame();
            runTimers(FURTHER_ROUND);
        }
        return navigation.isPresent() ? new Renderer.Navigation(navigation.get()) : new Renderer.Html(serialize());
    }

    /** The page's clock stands still while a request is open, and jumps to the next timer when there is nothing to do. */
    private void runTimers(Duration budget) throws RenderException, IOException, InterruptedException {
        budgetExpired = false;
        call(
                "Emulation.setVirtualTimePolicy",
                Map.of(
                        "policy",
                        "pauseIfNetworkFetchesPending",
                        "budget",
                        budget.toMillis(),
                        "maxVirtualTimeTaskStarvationCount",
                        MAX_TASKS_WITHOUT_TIME));
        while (!budgetExpired && navigation.isEmpty()) {
            receive();
        }
    }

    /** Frames keep to the real clock, so the page may not have had one yet, nor its animation and intersection callbacks. */
    private void drawFrame() throws RenderException, IOException, InterruptedException {
        evaluate(isolatedWorld(), "new Promise(drawn => requestAnimationFrame(() => drawn(0)))");
    }

    /** The markup comes in pieces, so that no message has to be long. */
    private String serialize() throws RenderException, IOException, InterruptedException {
        int world = isolatedWorld();
        int pieces = evaluate(world, SERIALIZER + "serialize(" + MAX_MARKUP_CHARS + ")")
                .asInt();
        if (pieces < 0) {
            throw new RenderException("its scripts make more than " + MAX_MARKUP_CHARS + " characters of markup");
        }
        StringBuilder markup = new StringBuilder();
        for (int piece = 0; piece < pieces; piece++) {
            markup.append(evaluate(world, "pieces[" + piece + "]").asText());
        }
        return markup.toString();
    }

    /** A context with the page's document but none of its variables, in which no built-in function has been replaced. */
    private int isolatedWorld() throws RenderException, IOException, InterruptedException {
        return call("Page.createIsolatedWorld", Map.of("frameId", frame))
                .path("executionContextId")
                .asInt();
    }

    private JsonNode evaluate(int world, String expression) throws RenderException, IOException, InterruptedException {
        JsonNode reply =
                call("Runtime.evaluate", Map.of("contextId", world, "expression", expression, "awaitPromise", true));
        if (reply.has("exceptionDetails")) {
            throw new RenderException("its document cannot be read: "
                    + reply.path("result").path("className").asText());
        }
        return reply.path("result").path("value");
    }

    private JsonNode call(String method, Map<String, ?> parameters)
            throws RenderException, IOException, InterruptedException {
        int id = devTools.send(session, method, parameters);
        JsonNode reply = receive();
        while (reply.path("id").asInt() != id) {
            reply = receive();
        }
        if (reply.has("error")) {
            throw new RenderException("the browser refuses " + method + ": "
                    + reply.path("error").path("message").asText());
        }
        return reply.path("result");
    }

    /** Takes the next message, and acts on it if it is an event of this tab. */
    private JsonNode receive() throws RenderException, IOException, InterruptedException {
        try {
            JsonNode message = devTools.next(deadline);
            if (message.path("sessionId").asText().equals(session)) {
                onEvent(message.path("method").asText(), message.path("params"));
            }
            return message;
        } catch (TimeoutException e) {
            throw new RenderException("it takes longer than the limit timeout of "
                    + limits.timeout().toMillis() + " ms");
        }
    }

    private void onEvent(String name, JsonNode event) throws RenderException, IOException, InterruptedException {
        switch (name) {
            case "Fetch.requestPaused" -> answer(event);
            case "Emulation.virtualTimeBudgetExpired" -> budgetExpired = true;
            case "Page.frameRequestedNavigation" -> noteNavigation(event);
            case "Page.frameNavigated" -> countDocument(event.path("frame"));
            case "Inspector.targetCrashed" -> throw new RenderException("it crashes its tab, as for want of memory");
            default -> {}
        }
    }

    private void answer(JsonNode paused) throws RenderException, IOException, InterruptedException {
        long start = System.nanoTime();
        Interceptor.Answer answer = interceptor.answer(paused);
        deadline += System.nanoTime() - start;
        devTools.send(session, answer.method(), answer.parameters());
    }

    private void noteNavigation(JsonNode request) {
        if (navigation.isEmpty()
                && request.path("frameId").asText().equals(frame)
                && request.path("disposition").asText().equals("currentTab")
                && BY_SCRIPT.contains(request.path("reason").asText())) {
            navigation = Url.parse(request.path("url").asText())
                    .filter(target -> target.isWeb() && !target.equals(page.url()));
        }
    }

    /** No request precedes a document such as {@code about:blank}, so it cannot be held off. */
    private void countDocument(JsonNode navigated) throws RenderException {
        if (navigated.path("id").asText().equals(frame) && ++documents > 1) {
            throw new RenderException("a script puts another document in its place");
        }
    }

    private static String readScript(String name) {
        try (InputStream script = Objects.requireNonNull(Tab.class.getResourceAsStream(name))) {
            return new String(script.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
