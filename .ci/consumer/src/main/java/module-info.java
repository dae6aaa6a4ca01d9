/// A user's program, with an op of its own.
module acme {
    requires dev.ovdsl.dsl;
    requires dev.ovdsl.ops;
    requires dev.ovdsl.runtime;
    requires static org.jspecify;

    provides dev.ovdsl.ops.OpLibrary with
            acme.ops.OpsLibrary;
}
