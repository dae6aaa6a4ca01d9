package dev.ovdsl.models.hub;

import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.SafeFiles;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// A repository on the hub and a branch, tag or commit of it. Both are safe as parts of a path.
record Revision(String repository, String ref) {
    private static final Pattern REPOSITORY = Pattern.compile("(\\w[\\w.-]{0,95}/)?\\w[\\w.-]{0,95}");
    private static final Pattern PAGE = Pattern.compile("(?:https?://)?huggingface\\.co/([^/]+/[^/?#]+)");
    private static final Pattern COMMIT = Pattern.compile("[0-9a-f]{40}");

    static Revision parse(String name) {
        Matcher page = PAGE.matcher(name);
        if (page.lookingAt()) {
            throw new OvException(name + " is a web page; give the name " + page.group(1));
        }
        int at = name.indexOf('@');
        String repository = at < 0 ? name : name.substring(0, at);
        String ref = at < 0 ? "main" : name.substring(at + 1);
        if (!REPOSITORY.matcher(repository).matches() || repository.contains("--") || repository.contains("..")) {
            throw new OvException(
                    "there is no folder " + name + ", and it is not a Hugging Face name such as owner/model");
        }
        if (!SafeFiles.staysInside(ref) || ref.startsWith(".")) {
            throw new OvException("\"" + ref + "\" in " + name + " is not a branch, tag or commit");
        }
        return new Revision(repository, ref);
    }

    static boolean isCommit(String text) {
        return COMMIT.matcher(text).matches();
    }

    @Override
    public String toString() {
        return ref.equals("main") ? repository : repository + "@" + ref;
    }
}
