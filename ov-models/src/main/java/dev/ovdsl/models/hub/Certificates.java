package dev.ovdsl.models.hub;

import dev.ovdsl.ops.OvException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/// Trust in the authorities of a PEM bundle, as networks that inspect TLS require.
final class Certificates {
    private Certificates() {}

    static SSLContext trusting(Path bundle) {
        try (var in = new BufferedInputStream(Files.newInputStream(bundle))) {
            var store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("authority" + store.size(), certificate);
            }
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            var context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new OvException(
                    "cannot use the certificates in " + bundle + ", which REQUESTS_CA_BUNDLE or SSL_CERT_FILE names: "
                            + e,
                    e);
        }
    }
}
