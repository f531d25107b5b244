package dev.bowsprit.sandbox.github.model;

import java.util.HashMap;
import java.util.Map;

/** Who may do what in one repository. */
public final class Access {
    private final Project project;
    private final Map<User, Role> grants = new HashMap<>();

    Access(Project project) {
        this.project = project;
    }

    /** Members of the owning organization may read, which is GitHub's default. */
    public Role of(User user) {
        if (user == project.owner()) {
            return Role.ADMIN;
        }
        boolean member =
                project.organization().filter(org -> org.hasMember(user)).isPresent();
        return grants.getOrDefault(user, member ? Role.READ : Role.NONE);
    }

    public boolean isCollaborator(User user) {
        return of(user) != Role.NONE && !user.type().equals("Organization");
    }

    public void grant(User user, Role role) {
        announce(grants.put(user, role) == null ? "added" : "edited", user);
    }

    public void revoke(User user) {
        if (grants.remove(user) != null) {
            announce("removed", user);
        }
    }

    /** Grants what was granted all along. */
    void seed(User user, Role role) {
        grants.put(user, role);
    }

    private void announce(String action, User user) {
        var hub = project.hub();
        hub.announce(Happening.in(project, "member", action, hub.founder()).with("member", user));
    }
}
