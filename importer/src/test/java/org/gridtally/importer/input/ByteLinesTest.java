package org.gridtally.importer.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ByteLinesTest {
    @Test
    void linesOfAnyLengthComeBackWholeFromAStreamThatTrickles() throws IOException {
        Random random = new Random(1);
        List<String> expected = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 500; i++) {
            expected.add(i + "é".repeat(random.nextInt(1 << random.nextInt(17))));
            text.append(expected.get(i)).append(i == 499 ? "" : random.nextBoolean() ? "\n" : "\r\n");
        }
        ByteLines lines = new ByteLines(new ByteArrayInputStream(text.toString().getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(5000)));
            }
        });

        for (int i = 0; i < 500; i++) {
            assertThat(lines.advance()).isTrue();
            assertThat(lines.text()).isEqualTo(expected.get(i));
            assertThat(lines.number()).isEqualTo(i + 1);
            assertThat(lines.terminated()).isEqualTo(i < 499);
        }
        assertThat(lines.advance()).isFalse();
    }
}
