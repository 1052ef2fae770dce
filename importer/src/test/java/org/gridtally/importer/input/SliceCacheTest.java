package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class SliceCacheTest {
    @Test
    void givesEachSliceItsOwnValueHoweverManyThereAre() {
        SliceCache<String> cache = new SliceCache<>(text -> text);
        Random random = new Random(1);
        for (int i = 0; i < 200_000; i++) {
            String text = "x".repeat(random.nextInt(20)) + random.nextInt(5000);
            byte[] bytes = ("ab" + text + "c").getBytes(UTF_8);

            assertThat(cache.get(bytes, 2, bytes.length - 1)).isEqualTo(text);
        }
    }

    @Test
    void decodesARepeatedSliceOnce() {
        AtomicInteger decoded = new AtomicInteger();
        SliceCache<Integer> cache = new SliceCache<>(text -> decoded.incrementAndGet());
        for (int i = 0; i < 100_000; i++) {
            byte[] bytes = ("user" + i % 500).getBytes(UTF_8);
            cache.get(bytes, 0, bytes.length);
        }

        assertThat(decoded.get()).isBetween(500, 520);
    }
}
