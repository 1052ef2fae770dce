package org.gridtally.bench.telemetry;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a command took, from its start to its end, as Linux's /proc tells it. */
record Timed(double wallS, double cpuS, long peakBytes, String output) {
    private static final int POLL_MS = 10;
    private static final Pattern PEAK = Pattern.compile("VmHWM:\\s*(\\d+) kB");

    /** Exit status 3, which a cut last row gives, is no failure. */
    static Timed run(ProcessBuilder command, Path log) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = command.redirectErrorStream(true)
                .redirectOutput(Redirect.to(log.toFile()))
                .start();
        long peakBytes = 0;
        Duration cpu = Duration.ZERO;
        while (!process.waitFor(POLL_MS, TimeUnit.MILLISECONDS)) {
            peakBytes = Math.max(peakBytes, peakBytes(process));
            cpu = process.info().totalCpuDuration().orElse(cpu);
        }
        Timed timed =
                new Timed((System.nanoTime() - start) / 1e9, cpu.toMillis() / 1e3, peakBytes, Files.readString(log));
        if (process.exitValue() != 0 && process.exitValue() != 3) {
            throw new IOException(command.command() + " failed:\n" + timed.output);
        }
        return timed;
    }

    private static long peakBytes(Process process) {
        try {
            Matcher peak = PEAK.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
            return peak.find() ? Long.parseLong(peak.group(1)) << 10 : 0;
        } catch (IOException ended) {
            return 0;
        }
    }
}
