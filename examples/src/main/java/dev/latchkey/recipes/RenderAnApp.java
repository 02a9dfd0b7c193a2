package dev.latchkey.recipes;

import dev.latchkey.Appliance;
import dev.latchkey.ApplianceBuilder;
import dev.latchkey.chromium.ChromiumRenderer;

/** A single-page application, whose pages are read after their scripts have run. */
public final class RenderAnApp {
    private RenderAnApp() {}

    public static Appliance open(ApplianceBuilder builder, String site) {
        // begin
        Appliance appliance = builder.startAt(site + "handbook/") // site is "https://intranet.example.com/"
                .follow(site + "handbook/", site + "api/") // the pages, and the data that they load
                .render(ChromiumRenderer.create(), site + "handbook/")
                .build();
        // end
        return appliance;
    }
}
