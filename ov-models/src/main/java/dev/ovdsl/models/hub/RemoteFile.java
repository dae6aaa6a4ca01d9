package dev.ovdsl.models.hub;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/// What the hub says about a file. A mirror may leave out the commit, the hash and the size (-1).
///
/// @param hash SHA-256 for a large file and Git's SHA-1 for a small one, in hexadecimal
record RemoteFile(
        String name,
        URI address,
        boolean exists,
        @Nullable String commit,
        @Nullable String hash,
        long size) {}
