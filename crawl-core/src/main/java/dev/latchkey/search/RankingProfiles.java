package dev.latchkey.search;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** The named profiles that a search can be {@linkplain SearchRequest#rankedBy ranked by}. A change applies at once. Thread-safe. */
public final class RankingProfiles {
    /** The name of the profile for searches that name none. Until it is defined, it is empty. */
    public static final String DEFAULT = "default";

    private final Map<String, RankingProfile> profiles = new ConcurrentHashMap<>();
    private final Map<String, RankingProfile> overlays = new ConcurrentSkipListMap<>();
    private final DocumentCollections collections;

    RankingProfiles(DocumentCollections collections) {
        this.collections = collections;
    }

    /**
     * Defines or redefines a profile.
     *
     * @throws IllegalArgumentException if it boosts a collection that is not defined
     */
    public void define(String name, RankingProfile profile) {
        profile.collections().forEach(collections::query);
        profiles.put(name, profile);
    }

    /**
     * Defines or redefines an overlay, which is added to whichever profile a search is ranked by.
     *
     * @throws IllegalArgumentException if it boosts a collection that is not defined
     */
    public void defineOverlay(String name, RankingProfile overlay) {
        overlay.collections().forEach(collections::query);
        overlays.put(name, overlay);
    }

    /** Forgets a profile. */
    public void remove(String name) {
        profiles.remove(name);
    }

    /** The names that are defined. */
    public Set<String> names() {
        return Set.copyOf(profiles.keySet());
    }

    RankingProfile named(String name) {
        RankingProfile profile = profiles.get(name);
        if (profile == null && !name.equals(DEFAULT)) {
            throw new IllegalArgumentException("There is no ranking profile named \"" + name.replaceAll("\\p{Cc}", " ")
                    + "\", only " + new TreeSet<>(profiles.keySet()));
        }
        return overlays.values().stream().reduce(profile == null ? RankingProfile.NONE : profile, RankingProfile::with);
    }
}
