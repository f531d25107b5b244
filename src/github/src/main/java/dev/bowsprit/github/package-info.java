/**
 * GitHub behind the ports of the API. {@link dev.bowsprit.github.GitHubClient} is the way in, and every request leaves
 * through one {@code Connector}, whether github-api or a GraphQL document made it.
 */
@NullMarked
package dev.bowsprit.github;

import org.jspecify.annotations.NullMarked;
