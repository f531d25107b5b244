package dev.bowsprit.plugins.review.approve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Pull;

/** Reads the outcome as people and programs see it. */
final class Approvals {
    private Approvals() {}

    static String summaryOf(Pull pr) {
        return pr.botComment("[APPROVALNOTIFIER]").orElseThrow().body();
    }

    static void assertApproved(Pull pr) {
        assertThat(summaryOf(pr)).startsWith("[APPROVALNOTIFIER] This PR is **APPROVED**\n");
        assertThat(pr.labels()).contains("approved");
    }

    static void assertNotApproved(Pull pr) {
        assertThat(summaryOf(pr)).startsWith("[APPROVALNOTIFIER] This PR is **NOT APPROVED**\n");
        assertThat(pr.labels()).doesNotContain("approved");
    }
}
