package dev.ovdsl.models.hub;

/// Hears how downloads advance, on the thread that asked for the file.
@FunctionalInterface
public interface Progress {
    /// Shows nothing.
    Progress NONE = (_, _, _) -> {};

    /// `done` of the `total` bytes of `file` have arrived. `total` is -1 while it is unknown, and
    /// `done` falls back if a download starts over. The last call for a file has `done == total`.
    void update(String file, long done, long total);
}
