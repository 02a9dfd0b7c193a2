package dev.latchkey.crawl.internal.visit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.latchkey.crawl.internal.Settings;
import dev.latchkey.crawl.internal.read.ExtractedPage;
import dev.latchkey.crawl.internal.read.RobotsDirectives;
import dev.latchkey.extract.RawContent;
import dev.latchkey.fetch.Content;
import dev.latchkey.render.RenderException;
import dev.latchkey.render.Renderer;
import dev.latchkey.url.Url;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.StringJoiner;

/** Hands a page to its renderer, and turns the result into content again. The page as its server sent it is called the shell. */
record PageRenderer(Settings settings, PageWriter pages) {
    boolean covers(Url url, RawContent body) throws IOException {
        return settings.renderers().of(url).isPresent() && body.isHtml();
    }

    PageResources resourcesFor(Url url, FollowUps followUps) {
        return new PageResources(url, followUps, pages);
    }

    /** The charset is the one that the extractor has found, for a shell whose header names none. */
    Renderer.Result render(Url url, RawContent shell, Charset charset, PageResources resources)
            throws RenderException, IOException, InterruptedException {
        String declared = shell.contentType().toLowerCase(Locale.ROOT);
        String type = declared.contains("html") ? declared : "text/html";
        Renderer.Page page = new Renderer.Page(
                url,
                shell,
                type.contains("charset") ? type : type + "; charset=" + charset.name(),
                settings.userAgent().header());
        return settings.renderers().of(url).orElseThrow().render(page, resources);
    }

    /** Renders what a follow-up has brought. Unrendered, all the pages of an application would look like one stand-in. */
    FollowUps.Answer readFollowUp(Url url, Content content, RawContent shell, FollowUps followUps)
            throws IOException, InterruptedException {
        Charset charset =
                followUps.permits().extract(url, shell, text -> text.links().charset());
        try {
            if (!(render(url, shell, charset, resourcesFor(url, followUps)) instanceof Renderer.Html html)) {
                return FollowUps.NoPage.NO_CONTENT;
            }
            try (RawContent body = contentOf(html.markup())) {
                return followUps
                        .permits()
                        .extract(
                                url, body, text -> new FollowUps.Page(new ExtractedPage(url, content, text, settings)));
            }
        } catch (RenderException e) {
            return FollowUps.NoPage.UNKNOWN;
        }
    }

    /** The markup under the shell's robots directives, which a script can add to but not take back. */
    static RawContent contentOf(Renderer.Html html, RobotsDirectives ofShell) throws IOException {
        StringJoiner tag = new StringJoiner(",", "<meta name=\"robots\" content=\"", "\">").setEmptyValue("");
        if (ofShell.noIndex()) {
            tag.add("noindex");
        }
        if (ofShell.noFollow()) {
            tag.add("nofollow");
        }
        if (ofShell.noSnippet()) {
            tag.add("nosnippet");
        }
        if (ofShell.noArchive()) {
            tag.add("noarchive");
        }
        return contentOf(tag + html.markup());
    }

    private static RawContent contentOf(String markup) throws IOException {
        return RawContent.from("", "text/html; charset=utf-8", out -> out.write(markup.getBytes(UTF_8)));
    }
}
