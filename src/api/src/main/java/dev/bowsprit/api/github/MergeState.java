package dev.bowsprit.api.github;

import java.util.Set;

/** Whether an open pull request has a conflict, and the labels that may say so. */
public record MergeState(int number, PullRequest.Mergeability mergeability, Set<Label> labels) {}
