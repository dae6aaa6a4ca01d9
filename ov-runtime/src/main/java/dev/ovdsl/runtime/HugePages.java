package dev.ovdsl.runtime;

import java.lang.foreign.Linker;

/// Asks Linux for large pages under memory that is about to be filled. Faulting small ones in one by one takes twice
/// as long as copying into them.
final class HugePages {
    private static final long PAGE = 2 << 20;

    /// The allocator maps a block so large by itself, so the advice ends with the block.
    private static final long FROM_BYTES = 32 << 20;

    private static final int MADV_HUGEPAGE = 14;

    private HugePages() {}

    static void advise(long address, long bytes) {
        if (bytes >= FROM_BYTES && System.getProperty("os.name").equals("Linux")) {
            long start = Math.ceilDiv(address, PAGE) * PAGE;
            CApi.invoke(
                    Linker.nativeLinker().defaultLookup().findOrThrow("madvise"),
                    start,
                    (address + bytes - start) / PAGE * PAGE,
                    MADV_HUGEPAGE,
                    0,
                    0,
                    0);
        }
    }
}
