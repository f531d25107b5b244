/**
 * The merge pool. A pull request's own lane evaluates it ({@code Evaluator}) and records the result ({@code Recorder}).
 * One task for each branch ({@code PoolTask}) reads those records and nominates one pull request at a time, whose lane
 * then decides afresh ({@code Nominee}). {@code Survey} finds what no webhook has told of.
 */
@NullMarked
package dev.bowsprit.plugins.merge;

import org.jspecify.annotations.NullMarked;
