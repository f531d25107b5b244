/** GitHub's REST API. Each class of routes is one resource; {@link dev.bowsprit.sandbox.github.rest.Rest} lists them. */
@NullMarked
package dev.bowsprit.sandbox.github.rest;

import org.jspecify.annotations.NullMarked;
