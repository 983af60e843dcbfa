package dep.legacy;

import probe.Providers;

/** Found by its name, through java.protocol.handler.pkgs. */
public class Handler extends Providers.LibUrlHandler {}
