package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/// Picks a proxy by `https_proxy`, `http_proxy`, `all_proxy` and `no_proxy`, in either letter case.
/// Where they name none, the JVM's own settings hold.
final class Proxies extends ProxySelector {
    private static final Pattern SEPARATOR = Pattern.compile("[,\\s]+");

    private final Hub hub;

    Proxies(Hub hub) {
        this.hub = hub;
    }

    @Override
    public List<Proxy> select(URI address) {
        Optional<URI> proxy = proxyFor(address);
        if (proxy.isPresent()) {
            var socket = InetSocketAddress.createUnresolved(proxy.get().getHost(), Http.port(proxy.get()));
            return List.of(new Proxy(Proxy.Type.HTTP, socket));
        }
        ProxySelector standard = ProxySelector.getDefault();
        return standard == null || isExempt(address) ? List.of(Proxy.NO_PROXY) : standard.select(address);
    }

    @Override
    public void connectFailed(URI address, SocketAddress proxy, IOException failure) {
        // There is no other proxy to try, and the request itself reports the failure.
    }

    /// The `Proxy-Authorization` for a proxy given as `http://user:password@host`.
    Optional<String> credentials(URI address) {
        return proxyFor(address)
                .map(URI::getUserInfo)
                .map(user -> "Basic " + Base64.getEncoder().encodeToString(user.getBytes(UTF_8)));
    }

    private Optional<URI> proxyFor(URI address) {
        String name = address.getScheme() + "_proxy";
        return isExempt(address)
                ? Optional.empty()
                : hub.variable(name, name.toUpperCase(Locale.ROOT), "all_proxy", "ALL_PROXY")
                        .map(text -> parse(name, text));
    }

    // The message leaves out the text, which may hold a password.
    private static URI parse(String name, String text) {
        String problem = name + " or all_proxy must be an address such as http://host:3128";
        try {
            var proxy = new URI(text.contains("://") ? text : "http://" + text);
            if (proxy.getHost() == null || !"http".equals(proxy.getScheme())) {
                throw new OvException(problem);
            }
            return proxy;
        } catch (URISyntaxException _) {
            throw new OvException(problem);
        }
    }

    private boolean isExempt(URI address) {
        String host = "." + address.getHost().toLowerCase(Locale.ROOT);
        String hostAndPort = host + ":" + Http.port(address);
        return SEPARATOR
                .splitAsStream(hub.variable("no_proxy", "NO_PROXY").orElse("").toLowerCase(Locale.ROOT))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> entry.equals("*") ? "" : entry.replaceFirst("^\\*?\\.?", "."))
                .anyMatch(suffix -> host.endsWith(suffix) || hostAndPort.endsWith(suffix));
    }
}
