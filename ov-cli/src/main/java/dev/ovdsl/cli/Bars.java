package dev.ovdsl.cli;

import dev.ovdsl.models.hub.Progress;
import java.io.PrintWriter;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/// Shows one task at a time as a progress bar, once it has lasted long enough to need one.
final class Bars implements Progress, AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMillis(500);
    private static final int WIDTH = 79;
    private static final int TERMINAL_REFRESH_MILLIS = 200;
    private static final int LOG_REFRESH_MILLIS = 5000;
    private static final long MEGABYTE = 1_000_000;

    private final PrintWriter err;
    private final Duration patience;
    private String task = "";
    private long started;
    private @Nullable ProgressBar bar;

    Bars(PrintWriter err) {
        this(err, PATIENCE);
    }

    Bars(PrintWriter err, Duration patience) {
        this.err = err;
        this.patience = patience;
    }

    @Override
    public void update(String file, long done, long total) {
        show(file, done, total, " MB", MEGABYTE);
    }

    /// `done` of the `total` steps of `name` are over.
    void step(String name, long done, long total) {
        show(name, done, total, "", 1);
    }

    private synchronized void show(String name, long done, long total, String unit, long unitSize) {
        if (!name.equals(task)) {
            close();
            task = name;
            started = System.nanoTime();
        }
        if (bar == null && done != total && System.nanoTime() - started >= patience.toNanos()) {
            bar = builder().setInitialMax(total).setUnit(unit, unitSize).build();
        }
        if (bar != null) {
            bar.maxHint(total).stepTo(done);
        }
        if (done == total) {
            close();
        }
    }

    private ProgressBarBuilder builder() {
        boolean terminal = isTerminal();
        return new ProgressBarBuilder()
                .setTaskName(task)
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(terminal ? TERMINAL_REFRESH_MILLIS : LOG_REFRESH_MILLIS)
                .setConsumer(new DelegatingProgressBarConsumer(
                        line -> err.append(line).append(terminal ? "\r" : "\n").flush(), WIDTH));
    }

    @SuppressWarnings("SystemConsoleNull") // since Java 25 it is null again without a terminal
    private static boolean isTerminal() {
        return System.console() != null;
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            if (isTerminal()) {
                err.println();
            }
        }
        task = "";
    }
}
