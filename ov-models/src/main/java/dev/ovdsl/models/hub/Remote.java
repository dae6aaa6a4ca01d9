package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.OvException;
import java.net.URI;
import java.net.URLEncoder;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Asks the hub about one repository.
final class Remote {
    private static final int MAX_DESCRIPTION_BYTES = 16 << 20;

    private final Revision revision;
    private final URI endpoint;
    private final Http http;
    private @Nullable RemoteFile lastDescribed;

    Remote(Revision revision, Hub hub) {
        this.revision = revision;
        this.endpoint = hub.endpoint();
        this.http = new Http(hub);
    }

    Http http() {
        return http;
    }

    /// The commit that the revision stands for now, learnt by asking for `file`; null if the hub
    /// knows neither. With a cached copy to fall back on, the caller need not be `patient`.
    @Nullable
    String currentCommit(String file, boolean patient) throws Unavailable {
        RemoteFile found = http.retrying(patient, () -> head(file, revision.ref(), patient));
        lastDescribed = found;
        String commit = found.commit() != null ? found.commit() : http.retrying(patient, this::listedCommit);
        if (commit != null || !found.exists()) {
            return commit;
        }
        // A plain file server names no commits, so each look-up must count as a new one.
        var madeUp = new byte[20];
        new SecureRandom().nextBytes(madeUp);
        return HexFormat.of().formatHex(madeUp);
    }

    /// `file` as it is in `commit`. The branch is asked first, as some mirrors know only branches.
    RemoteFile describe(String file, String commit) throws Unavailable {
        RemoteFile found = lastDescribed != null && lastDescribed.name().equals(file)
                ? lastDescribed
                : http.retrying(true, () -> head(file, revision.ref(), true));
        boolean moved = found.commit() != null && !found.commit().equals(commit);
        return moved ? http.retrying(true, () -> head(file, commit, true)) : found;
    }

    private RemoteFile head(String file, String ref, boolean patient) throws Unavailable {
        URI address = URI.create("%s/%s/resolve/%s/%s"
                .formatted(
                        endpoint,
                        revision.repository(),
                        encode(ref),
                        encode(file).replace("%2F", "/")));
        try (Answer answer = http.head(address, patient)) {
            refuseDenied(answer, ref);
            String commit =
                    answer.header("X-Repo-Commit").filter(Revision::isCommit).orElse(null);
            boolean direct = answer.status() == 200;
            String hash = answer.header("X-Linked-Etag")
                    .or(() -> answer.header("ETag").filter(_ -> direct))
                    .map(tag -> tag.replaceAll("^W/|\"", "").toLowerCase(Locale.ROOT))
                    .filter(tag -> tag.matches("[0-9a-f]{40}|[0-9a-f]{64}"))
                    .orElse(null);
            long size = answer.number("X-Linked-Size").orElse(direct ? answer.length() : -1);
            // A mirror may answer HEAD with a length of 0 when it does not know the length.
            return new RemoteFile(file, address, answer.status() != 404, commit, hash, size == 0 ? -1 : size);
        }
    }

    private void refuseDenied(Answer answer, String ref) {
        String code = answer.header("X-Error-Code").orElse("");
        int status = answer.status();
        if (code.equals("RevisionNotFound")) {
            throw new OvException(revision.repository() + " has no branch, tag or commit " + ref);
        }
        if (code.equals("GatedRepo")) {
            throw new OvException("%s is gated: accept its terms at %s/%s, and set HF_TOKEN to your access token"
                    .formatted(revision, endpoint, revision.repository()));
        }
        if (status == 401 || status == 403 || code.equals("RepoNotFound")) {
            throw new OvException(("there is no folder %s, and %s does not give out such a model (HTTP %s);"
                            + " check the name, and for a private model set HF_TOKEN to a valid access token")
                    .formatted(revision, endpoint, status));
        }
        if (status >= 400 && status != 404) {
            throw new OvException(endpoint + " answered HTTP " + status + " when asked for " + revision);
        }
    }

    private @Nullable String listedCommit() throws Unavailable {
        URI address = URI.create(
                "%s/api/models/%s/revision/%s".formatted(endpoint, revision.repository(), encode(revision.ref())));
        try (Answer answer = http.get(address, 0)) {
            if (answer.status() != 200) {
                return null;
            }
            String commit = Json.parse(answer.text(MAX_DESCRIPTION_BYTES), address.toString())
                    .path("sha")
                    .asText();
            return Revision.isCommit(commit) ? commit : null;
        }
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
