/** A real Kubernetes control plane on loopback, for tests. */
@NullMarked
package dev.bowsprit.sandbox.kubernetes;

import org.jspecify.annotations.NullMarked;
