package dev.latchkey.benchmark;

import dev.latchkey.embed.Embedder;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;

/**
 * Gives each number a vector of 384 dimensions. Like a real model's, they lie in clusters and vary in far fewer directions than
 * that. Only those directions are kept, so an exact search needs little memory.
 */
final class SyntheticModel implements Embedder {
    private static final int DIMENSIONS = 384;
    private static final int DIRECTIONS = 32;
    private static final int CLUSTERS = 500;

    private final float[][] points;

    /** Cosine waves, which are at right angles to each other and so keep all similarities. */
    private final float[][] directions = new float[DIRECTIONS][DIMENSIONS];

    SyntheticModel(int texts) {
        Random random = new Random(2);
        float[][] centres = Stream.generate(() -> around(new float[DIRECTIONS], random))
                .limit(CLUSTERS)
                .toArray(float[][]::new);
        this.points = Stream.generate(() -> VectorUtil.l2normalize(around(centres[random.nextInt(CLUSTERS)], random)))
                .limit(texts)
                .toArray(float[][]::new);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            for (int index = 0; index < DIMENSIONS; index++) {
                directions[direction][index] = (float) (Math.sqrt(2.0 / DIMENSIONS)
                        * Math.cos(Math.PI * (index + 0.5) * (11 * direction + 5) / DIMENSIONS));
            }
        }
    }

    static String textOf(int number) {
        return Integer.toString(number);
    }

    double similarityOf(int one, int other) {
        return VectorUtil.dotProduct(points[one], points[other]);
    }

    @Override
    public String name() {
        return "synthetic";
    }

    @Override
    public List<float[]> embed(List<String> passages) {
        return passages.stream().map(this::embedQuery).toList();
    }

    @Override
    public float[] embedQuery(String query) {
        float[] point = points[Integer.parseInt(query)];
        float[] vector = new float[DIMENSIONS];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            for (int index = 0; index < DIMENSIONS; index++) {
                vector[index] += point[direction] * directions[direction][index];
            }
        }
        return vector;
    }

    private static float[] around(float[] centre, Random random) {
        float[] point = new float[DIRECTIONS];
        for (int index = 0; index < DIRECTIONS; index++) {
            point[index] = (float) (centre[index] + random.nextGaussian());
        }
        return point;
    }
}
