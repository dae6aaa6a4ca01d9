package dev.ovdsl.models.hub;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A model on the hub, seen through the cache. The first file asked for fixes the commit. While the
/// cache has the answers, no network class is even loaded.
final class Repository implements Checkpoint.Source {
    private static final List<String> WEIGHTS = List.of(Safetensors.FILE, Safetensors.INDEX);
    private static final List<String> PICKLES = List.of("pytorch_model.bin", "pytorch_model.bin.index.json");

    private final Revision revision;
    private final Hub hub;
    private final Cache cache;
    private @Nullable Remote remote;
    private @Nullable String commit;
    private boolean refIsBehind;

    Repository(Revision revision, Hub hub) {
        this.revision = revision;
        this.hub = hub;
        this.cache = new Cache(hub.cache(), revision);
    }

    @Override
    public synchronized Optional<Path> find(String file) {
        String pinned = pin(file);
        if (pinned == null) {
            return Optional.empty();
        }
        if (cache.has(pinned, file)) {
            return Optional.of(cache.pathOf(pinned, file));
        }
        if (hub.isOffline() || cache.knowsMissing(pinned, file)) {
            return Optional.empty();
        }
        try {
            RemoteFile found = remote().describe(file, pinned);
            if (!found.exists()) {
                cache.rememberMissing(pinned, file);
                return Optional.empty();
            }
            Path blob = new Download(remote().http(), found, cache.blobs(), hub.progress()).fetch();
            return Optional.of(cache.link(pinned, file, blob));
        } catch (Unavailable e) {
            throw unreachable(file, e);
        } catch (IOException e) {
            throw SafeFiles.failure("store " + file + " in", cache.root(), e);
        }
    }

    @Override
    public synchronized Path weights() {
        String pinned = pin(Safetensors.FILE) != null ? commit : pin(Safetensors.INDEX);
        if (pinned == null) {
            throw new OvException(explainMissing(Safetensors.FILE));
        }
        boolean knownSharded = cache.has(pinned, Safetensors.INDEX) && !cache.has(pinned, Safetensors.FILE);
        Optional<Path> single = knownSharded ? Optional.empty() : find(Safetensors.FILE);
        Path weights = single.isPresent() ? single.get() : shardedWeights(pinned);
        if (refIsBehind) {
            cache.rememberCommit(pinned);
            refIsBehind = false;
        }
        return weights;
    }

    private Path shardedWeights(String pinned) {
        Path index = find(Safetensors.INDEX).orElseThrow(() -> noWeights(pinned));
        for (String shard : Safetensors.shards(index)) {
            if (find(shard).isEmpty()) {
                throw new OvException(explainMissing(shard));
            }
        }
        return index;
    }

    private OvException noWeights(String pinned) {
        if (hub.isOffline()) {
            return hasAny(pinned, PICKLES)
                    ? Safetensors.missing("the cached copy of " + revision, true)
                    : new OvException(explainMissing(Safetensors.FILE));
        }
        boolean hasPickle = false;
        try {
            for (String pickle : PICKLES) {
                hasPickle = hasPickle || remote().describe(pickle, pinned).exists();
            }
        } catch (Unavailable _) {
            // It would only have made the message more exact.
        }
        return Safetensors.missing(revision.toString(), hasPickle);
    }

    @Override
    public synchronized String explainMissing(String file) {
        if (hub.isOffline()) {
            return "%s of %s is not in the cache %s, and HF_HUB_OFFLINE forbids downloading it"
                    .formatted(file, revision, hub.cache());
        }
        return commit != null
                ? revision + " has no " + file
                : "there is no folder %s, and %s has no such model with a %s".formatted(revision, hub.endpoint(), file);
    }

    /// The commit that all files come from, or null if neither the cache nor the hub knows one.
    private @Nullable String pin(String firstFile) {
        if (commit == null && Revision.isCommit(revision.ref())) {
            commit = revision.ref();
        } else if (commit == null) {
            String last = cache.lastCommit();
            boolean trusted = hub.isOffline() || (last != null && cache.wasLookedUpWithin(hub.maxAge()));
            commit = trusted ? last : lookUp(firstFile, last);
        }
        return commit;
    }

    private @Nullable String lookUp(String file, @Nullable String last) {
        String current;
        try {
            current = remote().currentCommit(file, /* patient= */ last == null);
        } catch (Unavailable e) {
            if (last == null) {
                throw unreachable(file, e);
            }
            return last;
        }
        if (current == null) {
            return last;
        }
        // Until the new weights are here, the branch keeps pointing at a copy that still loads.
        refIsBehind = last != null && !last.equals(current) && hasAny(last, WEIGHTS);
        if (!refIsBehind) {
            cache.rememberCommit(current);
        }
        return current;
    }

    private boolean hasAny(String snapshot, List<String> files) {
        return files.stream().anyMatch(file -> cache.has(snapshot, file));
    }

    private OvException unreachable(String file, Unavailable cause) {
        String wayOut = cache.lastCommit() == null ? "" : "; set HF_HUB_OFFLINE=1 to use only what is cached";
        return new OvException(
                "cannot get %s of %s from %s: %s%s"
                        .formatted(file, revision, hub.endpoint(), cause.getMessage(), wayOut),
                cause);
    }

    private Remote remote() {
        if (remote == null) {
            remote = new Remote(revision, hub);
        }
        return remote;
    }
}
