package dev.bowsprit.api.spi;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import java.util.Collection;

/** Writes to one issue or pull request, with one request a call. */
public interface ItemWriter {
    void addLabels(Collection<Label> labels);

    /** An absent label is no error. */
    void removeLabel(Label label);

    void assign(Collection<Login> logins);

    void requestReviews(Collection<Login> logins);

    void setTitle(String title);

    void setMilestone(Milestone milestone);

    void close();

    void comment(String body);

    void editComment(long id, String body);

    /** An absent comment is no error. */
    void deleteComment(long id);
}
