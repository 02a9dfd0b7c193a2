package dev.latchkey.search;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/** The named profiles that a search can be {@linkplain SearchRequest#rankedBy ranked by}. A change applies at once. Thread-safe. */
public final class RankingProfiles {
    /** The name of the profile for searches that name none. Until it is defined, it is empty. */
    public static final String DEFAULT = "default";

    private final Map<String, RankingProfile> profiles = new ConcurrentHashMap<>();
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
        return profile == null ? RankingProfile.NONE : profile;
    }
}
