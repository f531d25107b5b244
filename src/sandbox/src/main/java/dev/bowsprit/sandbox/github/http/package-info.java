/** A small HTTP server on loopback, with requests and responses as values. */
@NullMarked
package dev.bowsprit.sandbox.github.http;

import org.jspecify.annotations.NullMarked;
