package dev.ovdsl.runtime;

import dev.ovdsl.ops.NdArray;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Runs a model's asynchronous calls, as many at once as keep the device busy. A thread waits for each running call:
/// the C API's callback carries no status, and hangs if it asks for one.
final class AsyncCalls implements AutoCloseable {
    private final CompiledModel model;
    private final ThreadPoolExecutor workers;

    AsyncCalls(CompiledModel model, int deviceRequests) {
        this.model = model;
        // One more than the device needs, so that copying overlaps with computing.
        int threads = Math.max(deviceRequests, 1) + 1;
        var factory = Thread.ofPlatform().name("ovdsl-async-", 0).daemon().factory();
        workers = new ThreadPoolExecutor(threads, threads, 5, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), factory);
        workers.allowCoreThreadTimeOut(true);
    }

    CompletableFuture<Map<String, NdArray>> submit(NdArray[] inputs) {
        var call = new Call(inputs);
        try {
            workers.execute(call);
        } catch (RejectedExecutionException e) {
            throw new IllegalStateException("The compiled model is closed", e);
        }
        return call;
    }

    /// Running calls finish. Those that still wait find the model closed, and fail.
    @Override
    public void close() {
        workers.shutdown();
    }

    private final class Call extends CompletableFuture<Map<String, NdArray>> implements Runnable {
        private final NdArray[] inputs;
        private final Object lock = new Object();
        private @Nullable NativeRequest running;

        Call(NdArray[] inputs) {
            this.inputs = inputs;
        }

        @Override
        public boolean cancel(boolean mayInterruptIfRunning) {
            boolean cancelled = super.cancel(mayInterruptIfRunning);
            synchronized (lock) {
                if (cancelled && running != null) {
                    running.cancel();
                }
            }
            return cancelled;
        }

        /// The future completes on another thread, so that the caller's next stages cannot hold up a worker.
        @Override
        public void run() {
            try {
                if (!isDone()) {
                    Map<String, NdArray> results = infer();
                    defaultExecutor().execute(() -> complete(results));
                }
            } catch (RuntimeException | Error e) {
                defaultExecutor().execute(() -> completeExceptionally(e));
            }
        }

        private Map<String, NdArray> infer() {
            NativeRequest request = model.borrow();
            boolean sound = false;
            try {
                model.load(request, inputs);
                int mark = LastError.mark();
                request.start();
                watch(request);
                int status = request.await();
                if (status != CApi.OK) {
                    throw CompiledModel.failure(status, mark, request::await);
                }
                Map<String, NdArray> results = model.results(request);
                sound = !isCancelled();
                return results;
            } finally {
                watch(null);
                model.giveBack(request, sound);
            }
        }

        private void watch(@Nullable NativeRequest request) {
            synchronized (lock) {
                running = request;
                if (request != null && isCancelled()) {
                    request.cancel();
                }
            }
        }
    }
}
