package dev.ovdsl.runtime;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/// Which calls of a [DeviceModel] may run side by side. One that may fail runs alone, so that no other enters the
/// device between its failure and our hearing of it.
final class Turns {
    private static final int MAX_REMEMBERED = 1 << 16;

    private final ReentrantReadWriteLock calls = new ReentrantReadWriteLock();
    private final Set<List<Long>> provenSizes = ConcurrentHashMap.newKeySet();
    private final boolean oneAtATime;

    /// Whether sizes that pass the check of the inputs are taken to work, since all that vary have names.
    private volatile boolean trustsNames;

    Turns(boolean oneAtATime, List<PortInfo> inputs) {
        this.oneAtATime = oneAtATime;
        trustsNames = inputs.stream()
                .allMatch(input -> input.shape().hasRank()
                        && input.shape().dims().stream().allMatch(size -> size.isStatic() || size.name() != null));
    }

    /// The lock to hold while a loaded request runs.
    Lock of(NativeRequest request) {
        boolean shares = !oneAtATime && (trustsNames || provenSizes.contains(request.inputSizes()));
        return shares ? calls.readLock() : alone();
    }

    Lock alone() {
        return calls.writeLock();
    }

    boolean isAlone() {
        return calls.isWriteLockedByCurrentThread();
    }

    void succeeded(NativeRequest request) {
        if (!oneAtATime && isAlone()) {
            if (provenSizes.size() == MAX_REMEMBERED) {
                provenSizes.clear();
            }
            provenSizes.add(request.inputSizes());
        }
    }

    void failed() {
        trustsNames = false;
    }
}
